// Takes the manual's pictures of the studio, for `make studio-pictures`.

import fs from 'node:fs';
import path from 'node:path';
import { box, button, formFor } from './fixture.js';
import { withKiosk } from './kiosk.js';
import { BUNDLED, ROOT, closeBrowser, openStudio } from './rig.js';

/** For the preview to come to rest, and the thumbnails to arrive. */
const SETTLING = 6000;

/** @type {(() => unknown)[]} */
const cleanUps = [];
const { studio, page } = await openStudio({ after: cleanUp => cleanUps.push(cleanUp) }, { from: BUNDLED });
page.setDefaultTimeout(200_000);

/** @param {string} address @param {string} title */
async function go(address, title) {
	await page.evaluate(hash => (location.hash = hash), `#/edit/${address}`);
	await formFor(page, title);
}

/** @param {string} name @param {string} [selector] @param {number} [height] */
async function take(name, selector = 'body', height = undefined) {
	await page.mouse.move(0, 0);
	await page.waitForTimeout(SETTLING);
	await page.locator(selector).evaluate(element => (element.style.borderRadius = '0'));
	const area = await page.locator(selector).boundingBox();
	const clip = area ? { ...area, height: height ?? area.height } : undefined;
	await page.screenshot({ path: path.join(ROOT, 'docs', `${name}.jpg`), quality: 84, clip });
}

/** Copies of the sample's own art, under other names. */
async function addFiles() {
	const arrivals = path.join(studio.scratch, 'New');
	for (const [from, to] of [
		['05 harbour.png', 'quay.png'],
		['08 sketchbook.gallery', 'drawings'],
		['01 kelp-forest', 'reef'],
	])
		fs.cpSync(path.join(BUNDLED, from), path.join(arrivals, to), { recursive: true });
	const files = fs.readdirSync(arrivals).map(name => path.join(arrivals, name));
	const session = await page.context().newCDPSession(page);
	for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop']))
		await session.send('Input.dispatchDragEvent', {
			type,
			x: 400,
			y: 400,
			data: { items: [], files, dragOperationsMask: 1 },
		});
	await page.getByRole('heading', { name: /^What should/ }).waitFor();
}

try {
	await page.setViewportSize({ width: 1600, height: 800 });
	await go('kelp-forest/seal', 'Grey seal');
	await button(page, /^Checks: (?!Checking)/).waitFor();
	await take('studio');

	await page.setViewportSize({ width: 1120, height: 700 });
	await go('shore-quiz/hearts', 'How many hearts has an octopus?');
	await page.getByRole('checkbox', { name: 'Arabic' }).uncheck();
	await page.locator('[data-key=answer1]').evaluate(answer => answer.parentElement?.scrollIntoView());
	await take('pictures/studio-quiz', 'main');

	await go('exhibit?key=look', 'Colours and logo');
	await button(page, 'Velvet').click();
	await take('pictures/studio-colours', 'main');
	await button(page, 'Undo').click();

	await go('harbour', 'The harbour');
	await page.getByRole('checkbox', { name: 'Arabic' }).check();
	await box(page, 'Text, Arabic').clear();
	await box(page, 'Text, Arabic').blur();
	await take('pictures/studio-languages', '.form-pane', 545);

	await box(page, 'Tiles along a side').fill('12');
	await button(page, 'Checks: 1 to mend').click();
	await page.getByText('still playing').waitFor({ state: 'detached' });
	await take('pictures/studio-checks', 'dialog');
	await button(page, 'Close').click();
	await box(page, 'Tiles along a side').clear();

	await addFiles();
	await take('pictures/studio-adding', 'dialog');
	await button(page, 'Cancel').click();

	await page.getByRole('link', { name: 'Publish' }).click();
	await withKiosk(
		studio,
		async () => {
			await page.getByText('Ready to publish').waitFor();
			await take('pictures/studio-publish');
		},
		'1024x576',
	);
} finally {
	for (const cleanUp of cleanUps) await cleanUp();
	await closeBrowser();
}
