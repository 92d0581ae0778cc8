package main

import "github.com/spf13/cobra"

func whyCommand(*app) *cobra.Command { return &cobra.Command{Use: "why STUDY", Hidden: true} }
