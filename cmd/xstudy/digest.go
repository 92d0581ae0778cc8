package main

import "github.com/spf13/cobra"

func digestCommand(*app) *cobra.Command { return &cobra.Command{Use: "digest STUDY", Hidden: true} }
