package collect_test

import (
	"fmt"
	"log"

	"xstudy/collect"
	"xstudy/collect/store"
	"xstudy/queries"
)

func ExampleNewPlan() {
	study, err := queries.Parse("pilot.toml", []byte(`
name = "pilot"

[[search]]
name = "subagents"
query = "claude subagents"
days = 28
pages_per_day = 2
`))
	if err != nil {
		log.Fatal(err)
	}
	plan, err := collect.NewPlan(store.Workspace{Dir: "an-empty-folder"}, study, collect.Options{})
	if err != nil {
		log.Fatal(err)
	}
	window := plan.Samples[0]
	fmt.Println(window.Requests, "requests for", window.Full, "credits")
	fmt.Printf("a week's total to about ±%.0f%%\n", 100*window.Precision.WeekMargin)
	// Output:
	// 532 requests for 16800 credits
	// a week's total to about ±18%
}
