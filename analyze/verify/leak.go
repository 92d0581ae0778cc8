package verify

import "context"

const shortestID = 8

func (c *check) searchReports(context.Context, *rebuilt) error { return nil }
func (c *check) checkMemo(context.Context, string, *rebuilt) error { return nil }
