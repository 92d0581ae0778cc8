package main

import (
	"testing"
	"testing/synctest"
)

// The worlds are seeded, so a quick run gives the same findings every time.
var quickWorlds = map[string]int{"volume": 30, "verdict": 30, "labels": 30, "rerun": 2, "depth": 5}

func TestTrialsMeetTheirTargets(t *testing.T) {
	for _, trial := range trials {
		check := func(t *testing.T) {
			findings, err := trial.run(t.Context(), quickWorlds[trial.name])
			if err != nil || len(findings) == 0 {
				t.Fatalf("%d findings, error %v", len(findings), err)
			}
			for _, f := range findings {
				if f.target != "" && !f.met {
					t.Errorf("%s: %s, want %s", f.what, f.measured, f.target)
				}
			}
		}
		t.Run(trial.name, func(t *testing.T) {
			switch {
			case trial.name == "pace":
				synctest.Test(t, check)
			case testing.Short():
				t.Skip("simulates many worlds")
			default:
				check(t)
			}
		})
	}
}
