// Package simulator stands in for TwitterAPI.io over a made-up world that knows
// its own truth.
//
// An estimate can only be judged where the right answer is known, so the
// simulator shares no code with the pipeline that it judges. It follows the
// vendor's documentation and reports of how the service misbehaves; it was never
// compared with the live service. A [Realistic] topic is about as uneven as real
// traffic over five minutes, an hour and a day.
//
// A seed gives the same bytes on every processor and in any order of requests.
// To keep that so, the package calls no transcendental function, and wraps each
// product in float64() before adding to it, which forbids a fused multiply-add.
package simulator
