package table

import (
	"slices"
)

// A Key holds hashes that stand for a post's author and text in every table. Either is 0 where there is none.
type Key struct {
	Author, Text uint64
}

// Number sets each row's Author and CopyGroup from its key. Both count in row order, so they say nothing of the key.
func Number(rows []Row, keys []Key) {
	authors := make(map[uint64]int32, len(rows)/8)
	for i, key := range keys {
		rows[i].Author = numberOf(authors, key.Author)
	}
	repeated := repeatedTexts(keys)
	groups := map[uint64]int32{}
	for i := range rows {
		rows[i].CopyGroup = 0
	}
	for _, row := range repeated {
		rows[row].CopyGroup = numberOf(groups, keys[row].Text)
	}
}

func numberOf(numbers map[uint64]int32, key uint64) int32 {
	if key == 0 {
		return 0
	}
	number, known := numbers[key]
	if !known {
		number = int32(len(numbers) + 1)
		numbers[key] = number
	}
	return number
}

// repeatedTexts lists, in order, the rows whose text another row has too. Most texts occur once, and a map of them
// all would take more time and memory than the table.
func repeatedTexts(keys []Key) []int32 {
	const slotsPerRow = 8
	seen := make([]uint8, slotsPerRow*len(keys))
	slot := func(key Key) *uint8 { return &seen[key.Text%uint64(len(seen))] }
	for _, key := range keys {
		*slot(key) = min(*slot(key)+1, 2)
	}
	counts := map[uint64]int{}
	var rows []int32
	for i, key := range keys {
		if key.Text != 0 && *slot(key) > 1 {
			counts[key.Text]++
			rows = append(rows, int32(i))
		}
	}
	return slices.DeleteFunc(rows, func(row int32) bool { return counts[keys[row].Text] == 1 })
}
