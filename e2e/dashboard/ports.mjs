// Usage: ports.mjs LINK. Another server on loopback learns nothing of the session, and the dashboard works as ever.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { withBrowser } from "./browser.mjs";

const [link] = process.argv.slice(2);
const gateway = new URL(link).origin;
const heard = [];
const neighbour = createServer((request, response) => {
  heard.push(request.headers);
  response.setHeader("Content-Type", "text/html").end("<h1>Neighbour</h1>");
}).listen(0, "127.0.0.1").unref();
await once(neighbour, "listening");
const elsewhere = `http://127.0.0.1:${neighbour.address().port}`;
const shows = (page, name) => page.getByRole("heading", { name, level: 1 }).waitFor();

await withBrowser(async (newPage) => {
  const page = await newPage();
  await page.goto(link);
  await page.getByRole("link", { name: "Holdings", exact: true }).first().click();
  await page.reload();
  await shows(page, "Holdings");
  const holdings = page.url();

  await page.evaluate((address) => location.assign(address), elsewhere);
  await shows(page, "Neighbour");
  for (const path of ["/holdings", "/s/"]) await page.goto(elsewhere + path);
  assert.equal(await page.evaluate(() => document.cookie + localStorage.length), "0");
  assert.ok(heard.length >= 3);
  assert.deepEqual(heard.filter(({ cookie, referer }) => cookie || referer?.startsWith(gateway)), []);

  for (const address of [holdings, `${gateway}/holdings`]) {
    const opened = page.waitForEvent("popup");
    await page.evaluate((address) => void window.open(address), address);
    await shows(await opened, "Holdings");
  }

  await page.goto(`${gateway}/tax?fy=2024-25`);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the workbook" }).click();
  assert.equal(await (await download).failure(), null);

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByText("You are not signed in.").waitFor();
  assert.equal((await page.goto(holdings)).status(), 401);
});
