// The kiosk's login page, and what a browser lets other pages do.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { after, test } from 'node:test';
import { Studio, TABLET, VITRINE, assertAccessible, closeBrowser, openStudio } from './rig.js';

after(closeBrowser);

test('a curator logs in to a kiosk by keyboard, and out again', async t => {
	const studio = new Studio();
	t.after(() => studio.stop());
	const [ini, credentials] = [`${studio.scratch}/kiosk.ini`, `${studio.scratch}/credentials`];
	fs.writeFileSync(ini, 'studio_password = rock pool\n');
	fs.writeFileSync(credentials, execFileSync(VITRINE, ['studio-setup', '--settings', ini]));
	await studio.start(['--service', credentials]);

	const page = await studio.newPage(TABLET);
	await page.goto(`https://127.0.0.1:${new URL(studio.address).port}/`);
	await page.getByLabel('Password', { exact: true }).focus();
	await page.keyboard.type('rock pole\n');
	await page.getByRole('alert').getByText('not this kiosk').waitFor();
	await assertAccessible(page);
	await page.keyboard.type('rock pool\n');
	await page.getByRole('banner').getByRole('button', { name: 'More' }).click();
	await page.getByText('Log out').click();
	await page.getByRole('button', { name: 'Log in' }).waitFor();
});

test('a page on another port of this machine can link to the studio, and no more', async t => {
	const { studio, page } = await openStudio(t);
	const { origin } = new URL(studio.address);
	const site = http.createServer((_, response) =>
		response.end(`<!doctype html><a href="${origin}">Go</a>`),
	);
	t.after(() => site.close().closeAllConnections());
	await once(site.listen(0, '127.0.0.1'), 'listening');
	const { port } = /** @type {import('node:net').AddressInfo} */ (site.address());

	// The first gets the cookie, as the same site; the second does not.
	for (const host of ['127.0.0.1', 'localhost']) {
		await page.goto(`http://${host}:${port}/`);
		await page.evaluate(
			address =>
				fetch(address, { method: 'POST', mode: 'no-cors', credentials: 'include' }).catch(String),
			`${origin}/api/logout`,
		);
		await page.getByRole('link', { name: 'Go' }).click();
		await page.getByRole('banner').waitFor();
		assert.equal(new URL(page.url()).origin, origin);
	}
});
