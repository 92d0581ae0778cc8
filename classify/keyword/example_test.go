package keyword_test

import (
	"fmt"

	"xstudy/classify/keyword"
	"xstudy/queries"
)

func Example() {
	matcher, _ := keyword.Compile([]queries.Tag{
		{Name: "cost", Keywords: []string{"cost*", "usage limit"}, Except: []string{"at all costs"}},
	})
	scanner := matcher.Scanner()
	for _, text := range []string{"Hit my usage-limit again", "Avoid it at all costs", "Ask @costumes"} {
		tags := scanner.Match(text)
		fmt.Println(tags.Has(0))
	}
	// Output:
	// true
	// false
	// false
}
