-- DuckDB's side of the comparison, in a study's data folder: decode, deduplicate, tag, then percentiles and daily
-- counts. It gives no intervals and no memo, and its word boundaries know only ASCII.
CREATE TEMPORARY TABLE post AS
SELECT DISTINCT ON (id) * EXCLUDE (body), <tags>
FROM (
    SELECT tweet.id, tweet.author.id AS author, tweet.lang, tweet.likeCount AS likes, tweet.viewCount AS view_count,
        strptime(tweet.createdAt, '%a %b %d %H:%M:%S +0000 %Y') AS created,
        len(tweet.extendedEntities.media) > 0 AS has_media,
        lower(tweet.text) AS body
    FROM tweets
);

SELECT count(*), count(DISTINCT author), quantile_cont(likes, [0.5, 0.9])[1], quantile_cont(view_count, [0.5, 0.9]),
    count_if(COLUMNS('^tag'))
FROM post;

SELECT created::DATE, count(*) FROM post GROUP BY ALL;
