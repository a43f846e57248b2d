// How soon the editor is ready on a gallery of 2,000 pictures, with captions in two languages.

import { loadavg } from 'node:os';
import { PICTURE, closeBrowser, startStudio } from '../studio/rig.js';

const PICTURES = 2000;
const RUNS = 5;

/** @type {import('../studio/rig.js').Files} */
const files = { 'exhibit.ini': '[exhibit]\nlanguages = en, cy\n' };
for (let i = 1; i <= PICTURES; i++) {
	files[`album.gallery/print-${i}.png`] = PICTURE;
	files['exhibit.ini'] +=
		`\n[album/print-${i}]\ntitle = Print ${i}\ntitle[cy] = Llun ${i}\ntext = Of the harbour.\n`;
}

/**
 * Resolves to the page's own clock, at the first frame in which `selector` matches.
 * @param {import('../studio/rig.js').Page} page @param {string} selector
 */
async function timeOf(page, selector) {
	const found = await page.waitForFunction(
		wanted => document.querySelector(wanted) && performance.now(),
		selector,
	);
	return Number(await found.jsonValue());
}

/** @param {import('../studio/rig.js').Studio} studio */
async function measure(studio) {
	const page = await studio.open({ at: '#/edit/album/print-1000' });
	const open = await timeOf(page, '.view:has(.tree-row[aria-selected=true]) textarea');
	const clock = () => page.evaluate(() => performance.now());
	let start = await clock();
	await page.click('.form-bar [aria-label=Next]');
	const step = (await timeOf(page, '[data-place^="album/print-1001"]')) - start;
	await page.focus('[data-key=title] textarea');
	start = await clock();
	await page.keyboard.press('x');
	const save = (await timeOf(page, '.save-status[data-state=saved]')) - start;
	await page.close();
	return [open, step, save];
}

/** @type {(() => unknown)[]} */
const cleanUps = [];
try {
	const studio = await startStudio({ after: cleanUp => cleanUps.push(cleanUp) }, { files });
	const runs = [];
	for (let run = 0; run < RUNS; run++) runs.push(await measure(studio));
	console.log(
		`| ${PICTURES} pictures, load ${loadavg()[0].toFixed(1)} | First, ms | Median of ${RUNS}, ms |\n|---|---|---|`,
	);
	for (const [i, name] of [
		'From the address to the outline and the form',
		'To the next picture’s form',
		'A keystroke to Saved',
	].entries()) {
		const times = runs.map(run => Math.round(run[i]));
		console.log(`| ${name} | ${times[0]} | ${times.sort((a, b) => a - b)[RUNS >> 1]} |`);
	}
} finally {
	for (const cleanUp of cleanUps) await cleanUp();
	await closeBrowser();
}
