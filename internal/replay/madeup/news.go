package madeup

const newsFeed = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<rss version="2.0"><channel><title>Search results</title>
<item>
	<title>Kaveri Pumps opens a second foundry - The Deccan Ledger</title>
	<link>https://news.example/foundry</link>
	<pubDate>Tue, 14 Jul 2026 07:00:00 GMT</pubDate>
	<source url="https://ledger.example">The Deccan Ledger</source>
</item>
<item>
	<title>Pumps stand idle as the Kaveri rises - River Post</title>
	<link>https://news.example/monsoon</link>
	<pubDate>Wed, 15 Jul 2026 07:00:00 GMT</pubDate>
	<source url="https://river.example">River Post</source>
</item>
<item>
	<title>Q1 preview - what KAVERI PUMPS must show - River Post</title>
	<link>https://news.example/preview</link>
	<pubDate>Thu, 16 Jul 2026 07:00:00 GMT</pubDate>
	<source url="https://river.example">River Post</source>
</item>
</channel></rss>`
