package jsonfile

import "github.com/tidwall/gjson"

// skipGraphQLExtras passes over what X's own pages put among the posts of a sample: ads and a pinned post.
// The posts themselves are read as records.
func skipGraphQLExtras(_ *decoder, object gjson.Result, _ place) bool {
	return object.Get("promotedMetadata").IsObject() || object.Get("type").Str == "TimelinePinEntry"
}
