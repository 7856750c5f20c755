-- Queries as people write them, each with one or more skewed operators. Six orders in ten are from
-- one marketplace seller, half are by guests, and one in two ships to the US.
CREATE TEMP VIEW orders AS
SELECT id AS order_id, if(pmod(hash(id, 1), 10) < 6, 'O''Market', concat('s', id % 3000)) AS seller,
  if(pmod(hash(id, 2), 2) = 0, NULL, id % 20000) AS customer_id,
  if(pmod(hash(id, 3), 2) = 0, 'US', concat('c', id % 150)) AS country,
  date_add(DATE'2026-11-27', int(if(pmod(hash(id, 4), 10) < 7, 0, id % 300))) AS day,
  timestamp_seconds(1790000000 + id * 7) AS placed, CAST(pmod(hash(id), 99999) / 100 AS DECIMAL(10, 2)) AS amount,
  md5(string(id)) AS session
FROM range(0, 150000, 1, 4);
CREATE TEMP VIEW sellers AS
SELECT if(id = 0, 'O''Market', concat('s', id)) AS seller, concat('tier', id % 3) AS tier FROM range(0, 3200, 1, 1);
CREATE TEMP VIEW customers AS SELECT id, concat('n', id) AS name, id % 5 AS segment FROM range(0, 20000, 1, 1);

SELECT order_id, round(100 * amount / SUM(amount) OVER (PARTITION BY seller, day), 6) AS pct FROM orders WHERE amount > 0;

SELECT s.tier, COUNT(o.order_id) AS orders, COALESCE(SUM(o.amount), 0) AS revenue
FROM sellers AS s
LEFT OUTER JOIN orders AS o ON s.seller = o.seller AND o.amount > 10
GROUP BY s.tier ORDER BY revenue DESC;

WITH daily AS (SELECT seller, day, AVG(amount) AS usual FROM orders GROUP BY seller, day)
SELECT o.order_id FROM orders o JOIN daily d ON (o.seller = d.seller AND o.day = d.day) WHERE o.amount > 1.5 * d.usual;

SELECT o.*, c.name, s.tier FROM orders o
  LEFT JOIN customers c ON c.id = o.customer_id
  LEFT JOIN sellers s ON s.seller = o.seller;

SELECT COALESCE(o.customer_id, c.id) AS id, o.amount, c.segment FROM orders o FULL OUTER JOIN customers c ON o.customer_id = c.id;

SELECT seller, placed, SUM(amount) OVER (PARTITION BY seller ORDER BY placed ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS to_date FROM orders;

SELECT session, ROW_NUMBER() OVER (ORDER BY session) AS surrogate_key FROM orders;

WITH ranked AS (SELECT *, RANK() OVER (PARTITION BY country ORDER BY amount DESC) AS r FROM orders)
SELECT country, order_id, r FROM ranked WHERE r <= 1500;

SELECT upper(country) AS country, size(collect_set(session)) AS sessions, max(placed) FROM orders GROUP BY upper(country);

SELECT order_id FROM orders o WHERE NOT EXISTS (SELECT 1 FROM customers c WHERE c.id = o.customer_id AND c.segment = 1);

SELECT o.order_id, COUNT(*) OVER (PARTITION BY o.seller) AS peers, s.tier FROM orders o INNER JOIN sellers s USING (seller);

SELECT order_id, placed - LAG(placed) OVER (PARTITION BY seller ORDER BY placed) AS gap FROM orders;

SELECT order_id, DENSE_RANK() OVER (PARTITION BY country ORDER BY amount) AS price_step FROM orders;

SELECT * FROM (
  SELECT order_id, day, amount, MAX(amount) OVER (PARTITION BY day) AS top FROM orders
) t WHERE amount = top;

SELECT t.tier, x.order_id FROM sellers t, (SELECT order_id, seller FROM orders WHERE country = 'US') x WHERE t.seller = x.seller AND t.tier <> 'tier2';

SELECT order_id, customer_id, FIRST_VALUE(placed) OVER (PARTITION BY customer_id ORDER BY placed) AS first_order FROM orders;
