package simulator_test

import (
	"fmt"
	"time"

	"xstudy/collect/simulator"
)

// A world knows what its service's customers can only estimate.
func Example() {
	wednesday := time.Date(2026, time.March, 4, 0, 0, 0, 0, time.UTC)
	kites := simulator.Topic{Query: "kites", Subject: "kites", PerDay: 1000}
	kites.Spikes = []simulator.Spike{{Day: wednesday, Times: 5, Cause: simulator.Copies}}
	service := simulator.New(simulator.World{Seed: 1, Topics: []simulator.Topic{kites}}, simulator.Config{})

	posts := service.Truth("kites", wednesday, wednesday.AddDate(0, 0, 1))
	copies := 0.0
	for _, post := range posts {
		if post.Copy {
			copies++
		}
	}
	fmt.Printf("%.0f times the usual\n", float64(len(posts))/service.Expected("kites", wednesday))
	fmt.Printf("%.1f of the posts are copies\n", copies/float64(len(posts)))
	// Output:
	// 5 times the usual
	// 0.8 of the posts are copies
}
