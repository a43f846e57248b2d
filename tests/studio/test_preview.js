// The real kiosk beside the form, and places drawn on pictures.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { FILES, box, button, formFor, row } from './fixture.js';
import { TABLET, assertAccessible, closeBrowser, eventually, openStudio, tabTo } from './rig.js';

/** @import { Page } from 'playwright-core' */
/** @import { Region, StateReport } from '../../src/studio/pages/preview/preview' */

after(closeBrowser);

/** @param {Page} page @returns {Promise<StateReport>} */
const stateOf = page => page.evaluate('import("/preview/kiosk.js").then(kiosk => kiosk.shown.value)');

/** @param {Page} page @param {string} section @param {string} [key] @returns {Promise<Region>} */
function shown(page, section, key) {
	return eventually(async () => {
		const { regions } = await stateOf(page);
		return (
			regions.find(one => one.section === section && one.key === key) ??
			assert.fail(JSON.stringify(regions))
		);
	});
}

/** @param {Page} page @param {string} section */
function isAbout(page, section) {
	return eventually(async () => assert.equal((await stateOf(page)).regions.at(-1)?.section, section));
}

/** Where its middle is on the page. @param {Page} page @param {Region} region @returns {Promise<[number, number]>} */
async function middleOf(page, { rect: [x, y, width, height] }) {
	const canvas = (await page.getByRole('application').boundingBox()) ?? assert.fail();
	const scale = canvas.width / ((await stateOf(page)).regions.at(-1)?.rect[2] ?? NaN);
	return [canvas.x + scale * (x + width / 2), canvas.y + scale * (y + height / 2)];
}

/** @param {Page} page */
async function useSmallScreen(page) {
	await button(page, /^Screen:/).click();
	await page.getByLabel('Screen', { exact: true }).selectOption({ index: 0 });
	await button(page, 'Use this screen').click();
	await eventually(async () =>
		assert.deepEqual((await stateOf(page)).regions.at(-1)?.rect, [0, 0, 800, 480]),
	);
}

/** @param {Page} page */
function pixels(page) {
	return page
		.getByRole('application')
		.evaluate(canvas => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
}

/** The processes that play a folder. @param {string} folder */
function previewsOf(folder) {
	return fs.readdirSync('/proc').filter(id => {
		try {
			return fs.readFileSync(`/proc/${id}/cmdline`, 'utf8').endsWith(`\0preview\0${folder}\0`);
		} catch {
			return false;
		}
	});
}

/** Runs in the page, and notes whether it has played anything but silence. */
const LISTEN = `{
	const { start } = AudioBufferSourceNode.prototype;
	AudioBufferSourceNode.prototype.start = function (when) {
		window.heard ||= this.buffer.getChannelData(0).some(level => level);
		start.call(this, when);
	};
	undefined;
}`;

test('the preview plays, follows the form, and leads back to it', async t => {
	const { studio, page } = await openStudio(t, { files: FILES });
	await useSmallScreen(page);
	await page.mouse.click(...(await middleOf(page, await shown(page, 'album'))));
	await isAbout(page, 'album');

	await page.getByRole('radio', { name: 'Click to edit' }).check();
	await page.mouse.click(...(await middleOf(page, await shown(page, 'album/quay'))));
	await formFor(page, 'Quay');

	await row(page, 'Tides').click();
	const question = await shown(page, 'tides/moon', 'text');
	await page.mouse.click(...(await middleOf(page, question)));
	await page.locator('[data-key="text"] :focus').waitFor();
	const before = await pixels(page);
	await page.keyboard.press('ControlOrMeta+A');
	await page.keyboard.type('Why?');
	await studio.saved(/text = Why\?/);
	await eventually(async () =>
		assert.ok((await shown(page, 'tides/moon', 'text')).rect[2] < question.rect[2]),
	);
	await eventually(async () => assert.notEqual(await pixels(page), before));

	await page.getByLabel('The preview’s language').selectOption('fr');
	await button(page, /^Turn the screen/).click();
	await eventually(async () => {
		const { language, regions } = await stateOf(page);
		assert.deepEqual(
			[language, regions.at(-1)],
			['fr', { section: 'tides/moon', rect: [0, 0, 480, 800] }],
		);
	});

	studio.write({ 'exhibit.ini': `${studio.ini}hint = The Moon\n` });
	await button(page, /finding.* for Why\?.*› hint: There is no such setting/s).waitFor();
	await assertAccessible(page);
});

test('on a tablet, fingers tap and pinch, and an outline is drawn', async t => {
	const files = { ...FILES, 'exhibit.ini': `${FILES['exhibit.ini']}\n[album/quay/crane]\nat = 30, 50\n` };
	const { studio, page } = await openStudio(t, { files, screen: TABLET, at: '#/edit/album/quay' });
	await useSmallScreen(page);
	const marker = await shown(page, 'album/quay/crane');
	const [x, y] = await middleOf(page, marker);
	await page.touchscreen.tap(x, y);
	await isAbout(page, 'album/quay/crane');

	const device = await page.context().newCDPSession(page);
	for (const spread of [8, 16, 24, 32]) {
		const touchPoints = [-spread, spread].map((by, id) => ({ id, x: x + 40, y: y + by }));
		await device.send('Input.dispatchTouchEvent', {
			type: spread > 8 ? 'touchMove' : 'touchStart',
			touchPoints,
		});
	}
	await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
	await eventually(async () => {
		const { regions } = await stateOf(page);
		assert.ok(regions.some(region => region.key === 'zoom-out'));
	});

	await button(page, 'Draw an outline…').tap();
	await box(page, 'What is there?').fill('Shed');
	const sheet = (await page.locator('.board-sheet').boundingBox()) ?? assert.fail();
	await page.locator('.board-other', { hasText: 'Crane' }).waitFor();
	for (const [across, down] of [
		[0.2, 0.2],
		[0.8, 0.2],
		[0.5, 0.8],
	])
		await page.touchscreen.tap(sheet.x + across * sheet.width, sheet.y + down * sheet.height);
	await assertAccessible(page);
	await button(page, 'Add the place').tap();
	await formFor(page, 'Shed');
	const numbers = /^outline = (.*)/m.exec(studio.ini)?.[1].split(/[,;]/) ?? [];
	assert.deepEqual(
		numbers.map(number => Math.round(Number(number))),
		[20, 20, 80, 20, 50, 80],
	);
	await isAbout(page, 'album/quay/Shed');
});

test('a region is added by a click on its colour in the map', async t => {
	const map = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">
		<path d="M0 0h100v200H0z" fill="#0000ff"/><path d="M100 0h100v100H100z" fill="#20c040"/></svg>`;
	const files = {
		'exhibit.ini': '[bay]\ntype = explore\nmap = _maps/bay.svg\n',
		'bay.svg': map,
		'_maps/bay.svg': map,
	};
	const { studio, page } = await openStudio(t, { files, at: '#/edit/bay' });
	/** @param {number} across @param {number} down */
	const addAt = async (across, down) => {
		const sheet = (await page.locator('.board-sheet').boundingBox()) ?? assert.fail();
		await page.mouse.click(sheet.x + across * sheet.width, sheet.y + down * sheet.height);
		await button(page, 'Add the region').click();
	};
	await button(page, 'Add a region of a colour map…').click();
	await box(page, 'What is there?').fill('Sea');
	await addAt(0.75, 0.75);
	await page.getByText('Nothing is painted there.').first().waitFor();
	await addAt(0.25, 0.5);
	await formFor(page, 'Sea');
	await studio.saved(/\[bay\/Sea\]\ntitle = Sea\ncolour = #0000ff\n/);

	await row(page, 'Bay').first().click();
	await button(page, 'Add a region of a colour map…').click();
	await addAt(0.3, 0.3);
	await page.getByText('“Sea” has that colour already.').first().waitFor();
	await addAt(0.7, 0.3);
	await studio.saved(/colour = #20c040\n/);
});

test('by keyboard alone, a marker is moved and the kiosk is played, restarted and heard', async t => {
	const files = { ...FILES, 'exhibit.ini': `${FILES['exhibit.ini']}\n[album/quay/crane]\nat = 30, 50\n` };
	const { studio, page } = await openStudio(t, { files, at: '#/edit/album/quay/crane?key=at' });
	await tabTo(button(page, 'Put it on the picture…'), 'Shift+Tab');
	await page.keyboard.press('Enter');
	await tabTo(button(page, /^Marker: 30%/));
	for (const key of ['Shift+ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
	await tabTo(button(page, 'Save'));
	await page.keyboard.press('Enter');
	await studio.saved(/^at = 35, 49\.5$/m);

	await isAbout(page, 'album/quay/crane');
	await tabTo(page.getByRole('application'));
	await page.keyboard.press('Backspace');
	await isAbout(page, 'album');

	const [first] = previewsOf(studio.folder);
	process.kill(Number(first), 'SIGKILL');
	await page.getByText('Starting the kiosk…').waitFor();
	await page.getByText('Starting the kiosk…').waitFor({ state: 'hidden' });
	await isAbout(page, 'album');

	await page.evaluate(LISTEN);
	await eventually(async () => {
		await page.keyboard.press('Enter');
		assert.ok(await page.evaluate('window.heard'));
	});
});
