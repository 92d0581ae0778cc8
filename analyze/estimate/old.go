package estimate

// A Cluster is the weight of the posts that were drawn together, and of those among them that count.
type Cluster struct {
	Weight, Hits float64
}

// ClusteredSize is the effective sample size of a share p, judged by how much clusters differ.
func ClusteredSize(p float64, clusters []Cluster) float64 {
	var total, squares float64
	for _, c := range clusters {
		total += c.Weight
		squares += (c.Hits - p*c.Weight) * (c.Hits - p*c.Weight)
	}
	k := float64(len(clusters))
	return EffectiveSize(p, k/(k-1)*squares/(total*total))
}
