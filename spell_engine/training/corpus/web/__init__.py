"""The crawler. `crawler` takes addresses from `frontier`, asks `site` and `robots`, and then `fetcher`.

Invariant: every request, for a redirect or a sitemap too, goes to the site that was named.
"""
