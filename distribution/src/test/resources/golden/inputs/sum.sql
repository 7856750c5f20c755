SELECT shop, sum(cents) AS cents FROM orders GROUP BY shop
