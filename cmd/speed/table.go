package main

import "fmt"

const tableHead = "| Work | Measured | Target | Met |\n| --- | --- | --- | --- |\n"

func printRow(name, measured, target string, met bool) {
	answer := "**no**"
	if met {
		answer = "yes"
	}
	fmt.Printf("| %s | %s | %s | %s |\n", name, measured, target, answer)
}

// printFact prints a row that has no target.
func printFact(name, measured string) { fmt.Printf("| %s | %s | | |\n", name, measured) }

// A target compares some work with another. It sets either faster or slower.
type target struct {
	// faster is the least speed, and slower the most time, as a multiple of the other's.
	faster, slower float64
	other          string
	// mib is the most memory, or 0 for any.
	mib int64
}

func (t target) print(name string, ours, theirs cost) {
	measured := fmt.Sprintf("**%.2f times as long**: %s against %s", ours.over(theirs), ours, theirs)
	wanted := fmt.Sprintf("at most %g times as long as %s", t.slower, t.other)
	met := ours.over(theirs) <= t.slower
	if t.faster > 0 {
		measured = fmt.Sprintf("**%.2f times as fast**: %s against %s", theirs.over(ours), ours, theirs)
		wanted = fmt.Sprintf("%g times as fast as %s", t.faster, t.other)
		met = theirs.over(ours) >= t.faster
	}
	if t.mib > 0 {
		wanted += fmt.Sprintf(", at most %d MiB", t.mib)
		met = met && ours.peak > 0 && ours.peak <= t.mib
	}
	printRow(name, measured, wanted, met)
}

// A sized job has the file or folder whose bytes it works through.
type sized struct {
	job   job
	reads string
}

// scaling prints the row of work that is timed small and large.
func (b *bench) scaling(name string, small, large sized) error {
	// slack allows for sorting, and for noise.
	const slack = 1.1
	took, err := b.race(small.job, large.job)
	if err != nil {
		return err
	}
	few, err := measureFiles(small.reads)
	if err != nil {
		return err
	}
	many, err := measureFiles(large.reads)
	if err != nil {
		return err
	}
	measured := fmt.Sprintf("%.4g MB in %s; %.4g MB in %s", few.megabytes(), took[0], many.megabytes(), took[1])
	met := took[1].over(took[0]) <= slack*many.megabytes()/few.megabytes()
	printRow(name, measured, "time grows with the bytes", met)
	return nil
}
