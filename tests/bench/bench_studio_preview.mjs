// The preview through Chromium: from a key or a touch to the picture that answers it, and memory.

import fs from 'node:fs';
import { loadavg } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import { BUNDLED, PICTURE, closeBrowser, startStudio } from '../studio/rig.js';

/** @import { Studio } from '../studio/rig.js' */
/** @typedef {Awaited<ReturnType<Studio['open']>>} Page */

const RUNS = Number(process.env.RUNS ?? 12);
const PICTURES = 2000;
const STORY = 'The boats came in on the evening tide, and the whole town came down to the quay to meet them.';

/** 20 Mbit/s each way, with a round trip of 10 ms. */
const WIFI = { offline: false, latency: 10, downloadThroughput: 2.5e6, uploadThroughput: 2.5e6 };

/** Runs in the page. A frame counts once it is on the canvas, if it has anything new: that comes as JPEG. */
const PROBE = `import('/preview/kiosk.js').then(({ picture }) => {
	const takeFrame = picture.takeFrame.bind(picture);
	const probe = (window.probe = { acted: 0, answered: 0, last: performance.now() });
	for (const type of ['keydown', 'pointerdown', 'pointerup'])
		addEventListener(type, event => Object.assign(probe, { acted: event.timeStamp, answered: 0 }), true);
	picture.takeFrame = async message => {
		await takeFrame(message);
		probe.last = performance.now();
		if (message.getUint8(20) === 0xff) probe.answered ||= probe.last;
	};
})`;

/** That of the studio being measured. */
let folder = '';

/** @param {string} role "studio" or "preview". @param {string} file In /proc. */
function readProcess(role, file) {
	for (const id of fs.readdirSync('/proc')) {
		try {
			const words = fs.readFileSync(`/proc/${id}/cmdline`, 'utf8').split('\0');
			if (words.includes(folder) && (words[0].endsWith(role) || words[1] === role))
				return fs.readFileSync(`/proc/${id}/${file}`, 'utf8');
		} catch {
			// It is no process, or has ended.
		}
	}
	throw new Error(`the ${role} is not running`);
}

/** In ms, on all its threads. */
function previewTime() {
	const [user, system] = readProcess('preview', 'stat').split(' ').slice(13, 15).map(Number);
	return 10 * (user + system);
}

/** @param {Page} page @param {string} condition */
async function until(page, condition) {
	do await pause(250);
	while (!(await page.evaluate(condition)));
}

/** @param {Page} page @param {() => Promise<unknown>} act @returns {Promise<number>} */
async function timed(page, act) {
	await until(page, 'performance.now() - Math.max(probe.last, probe.acted) > 600');
	await act();
	await until(page, 'probe.answered');
	return page.evaluate('probe.answered - probe.acted');
}

/** @param {string} name @param {() => Promise<number>} measure */
async function row(name, measure, showsCpu = true) {
	const times = [];
	const before = previewTime();
	for (let run = 0; run < RUNS; run++) times.push(await measure());
	times.sort((a, b) => a - b);
	const cpu = showsCpu ? ((previewTime() - before) / RUNS).toFixed(0) : '';
	console.log(`| ${name} | ${times[RUNS >> 1].toFixed(0)} | ${times[RUNS - 1].toFixed(0)} | ${cpu} |`);
}

/** @param {Page} page @param {string} section @param {string} key */
async function focus(page, section, key) {
	await page.evaluate(`import('/store.js').then(store => store.select('${section}', { key: '${key}' }))`);
	await page.locator(`[data-key="${key}"] :focus`).waitFor();
	await page.keyboard.press('Control+End');
	await pause(1000);
}

/** @param {Page} page @param {string} name @param {string} section @param {string} key */
async function typing(page, name, section, key) {
	await focus(page, section, key);
	await row(name, () => timed(page, () => page.keyboard.press('x')));
}

/** @param {Page} page @param {string} name @param {string} section @param {string} key An empty one. */
async function firstLetters(page, name, section, key) {
	let presses = 0;
	await focus(page, section, key);
	await row(name, () => timed(page, () => page.keyboard.press(presses++ % 2 ? 'Backspace' : 'x')));
}

/** Presses the `next` button of an open picture. @param {Page} page @param {string} name */
async function touching(page, name) {
	const { x, y } = await page.evaluate(`import('/preview/kiosk.js').then(({ shown, picture }) => {
		const [x, y, width, height] = shown.value.regions.find(region => region.key === 'next').rect;
		const box = picture.canvas.getBoundingClientRect();
		const scale = box.width / picture.size.value.width;
		return { x: box.x + scale * (x + width / 2), y: box.y + scale * (y + height / 2) };
	})`);
	/** @type {number[]} */
	const lifts = [];
	await page.mouse.move(x, y);
	await row(
		`${name}: a finger lands on a button`,
		async () => {
			const time = await timed(page, () => page.mouse.down());
			lifts.push(await timed(page, () => page.mouse.up()));
			return time;
		},
		false,
	);
	await row(
		`${name}: it lifts, and the next picture starts to come`,
		async () => lifts.pop() ?? NaN,
		false,
	);
}

/** @param {string} name */
function memory(name) {
	const peaks = ['studio', 'preview'].map(role => {
		const peak = /VmHWM:\s*(\d+)/.exec(readProcess(role, 'status'))?.[1];
		return `${role} ${(Number(peak) / 1024).toFixed(0)} MB`;
	});
	console.log(`| ${name}: peak memory | ${peaks.join(', ')} | | |`);
}

/** @param {Parameters<typeof startStudio>[1]} exhibit @param {(page: Page) => Promise<void>} measure */
async function withStudio(exhibit, measure) {
	/** @type {(() => unknown)[]} */
	const cleanUps = [];
	try {
		const studio = await startStudio({ after: cleanUp => cleanUps.push(cleanUp) }, exhibit);
		const page = await studio.open();
		await page.locator('.preview-veil[hidden]').waitFor({ state: 'attached' });
		await page.evaluate(PROBE);
		folder = studio.folder;
		await measure(page);
	} finally {
		for (const cleanUp of cleanUps) await cleanUp();
	}
}

function largeExhibit() {
	const names = Array.from({ length: PICTURES }, (_, index) => `boat-${index}`);
	const sections = names.map(name => `[album/${name}]\ntitle = The ${name}\ntext = ${STORY}\n`);
	return {
		'exhibit.ini': `[album]\ntitle = Boats\n\n${sections.join('\n')}`,
		'harbour.png': PICTURE,
		...Object.fromEntries(names.map(name => [`album.gallery/${name}.png`, PICTURE])),
	};
}

console.log('\n| At 1920x1080, in ms | Median | Worst | The preview’s CPU |\n|---|--:|--:|--:|');
await withStudio({ from: BUNDLED }, async page => {
	await typing(page, 'A key in the exhibit’s title, on the menu', 'exhibit', 'title');
	await typing(page, 'A key in a question', 'shore-quiz/burrow', 'text');
	await typing(page, 'A key in a card', 'twins/crab', 'title');
	await typing(page, 'A key in a picture’s story', 'sketchbook/jellyfish', 'text');
	await firstLetters(page, 'The first key in an empty field', 'sketchbook/jellyfish', 'credit');
	await touching(page, 'Loopback');
	await (await page.context().newCDPSession(page)).send('Network.emulateNetworkConditions', WIFI);
	await page.reload();
	await page.locator('.preview-veil[hidden]').waitFor({ state: 'attached' });
	await page.evaluate(PROBE);
	await typing(page, '20 Mbit/s: a key in a picture’s story', 'sketchbook/jellyfish', 'text');
	await touching(page, '20 Mbit/s');
	await focus(page, 'kelp-forest/oystercatcher', 'text');
	memory('The bundled exhibit');
});
await withStudio({ files: largeExhibit() }, async page => {
	await typing(page, '2,000 pictures: a key in a story', 'album/boat-1500', 'text');
	await firstLetters(page, '2,000 pictures: the first key in an empty field', 'album/boat-1500', 'credit');
	memory('2,000 pictures');
});
console.log(`\nThe load average was ${loadavg()[0].toFixed(1)}.`);
await closeBrowser();
