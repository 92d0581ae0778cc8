-- The posts on all of a study's pages, with only the fields that are needed.
CREATE TEMPORARY VIEW tweets AS
SELECT unnest(tweets) AS tweet
FROM read_json('*/raw/*/*.json', format = 'unstructured', columns = {
    tweets: 'STRUCT(
        id VARCHAR, createdAt VARCHAR, author STRUCT(id VARCHAR), lang VARCHAR, text VARCHAR,
        likeCount BIGINT, viewCount BIGINT, retweetCount BIGINT, replyCount BIGINT,
        extendedEntities STRUCT(media STRUCT(type VARCHAR)[])
    )[]'
});
