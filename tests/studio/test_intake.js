// What comes into the exhibit and goes out of it, as a curator does it.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { PICTURE, TABLET, assertAccessible, closeBrowser, eventually, openStudio, tabTo } from './rig.js';

/** @import { Locator, Page } from 'playwright-core' */

const FONT = fs.readFileSync('/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf');

/** @param {Page} page @param {string} name */
const buttonNamed = (page, name) => page.getByRole('button', { name, exact: true });

/** @param {Locator} opener @param {string | [name: string, buffer: Buffer][]} files Or a folder's path. */
async function choose(opener, files) {
	const [chooser] = await Promise.all([opener.page().waitForEvent('filechooser'), opener.press('Enter')]);
	await chooser.setFiles(
		typeof files === 'string' ? files : files.map(([name, buffer]) => ({ name, buffer, mimeType: '' })),
	);
}

/** @param {Page} page @param {string} name */
async function menuItem(page, name) {
	await page.getByRole('banner').getByRole('button', { name: 'More' }).click();
	return page.getByRole('menuitem', { name });
}

/** As the desktop does it, so that folders come too. @param {Page} page @param {string[]} files */
async function drop(page, files) {
	const session = await page.context().newCDPSession(page);
	const at = { x: 400, y: 400, data: { items: [], files, dragOperationsMask: 1 } };
	await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...at });
	await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...at });
	await page.getByText('Drop to add').waitFor();
	await session.send('Input.dispatchDragEvent', { type: 'drop', ...at });
}

test('photographs become a gallery by keyboard alone, past a lost connection', async t => {
	const { studio, page } = await openStudio(t, { screen: TABLET });
	await page.getByRole('button', { name: 'Start from the sample' }).waitFor();
	await assertAccessible(page);
	await page.route('**/api/arrival/file*', route => route.abort(), { times: 1 });
	await tabTo(buttonNamed(page, 'Choose files…'));
	await choose(buttonNamed(page, 'Choose files…'), [
		['image.png', PICTURE],
		['image.png', PICTURE],
		['<b>notes.docx', Buffer.from('PK')],
	]);
	await page.getByText('<b>notes.docx: documents are not shown').waitFor();
	assert.ok(await page.getByRole('radio', { name: /^Gallery/ }).isChecked());
	await page.locator('.samples img').first().waitFor();
	await assertAccessible(page);
	await tabTo(page.getByRole('textbox', { name: 'Title' }), 'Shift+Tab');
	await page.keyboard.type('Boats');
	await page.keyboard.press('Enter');
	await page.getByText('Added to the exhibit.').waitFor();
	assert.deepEqual(fs.readdirSync(path.join(studio.folder, 'Boats.gallery')).sort(), [
		'image 2.png',
		'image.png',
	]);
	await page.locator('.toast').getByRole('button', { name: 'Undo' }).click();
	await buttonNamed(page, 'Choose files…').waitFor();
	assert.ok(!studio.has('Boats.gallery'));
});

test('a drop asks before it replaces, and a cancelled one leaves nothing', async t => {
	const { studio, page } = await openStudio(t, { files: { 'quay.png': PICTURE } });
	const outside = (/** @type {string} */ name) => path.join(studio.scratch, name);
	fs.mkdirSync(outside('litter.sort/empty bin'), { recursive: true });
	for (const name of ['quay.png', 'litter.sort/tins/can.png', 'litter.sort/.git/config']) {
		fs.mkdirSync(path.dirname(outside(name)), { recursive: true });
		fs.writeFileSync(outside(name), PICTURE);
	}
	await page.route('**/api/arrival/examine', () => {}, { times: 1 });
	await drop(page, [outside('quay.png')]);
	await page.getByText('Looking at what has arrived').waitFor();
	await assertAccessible(page);
	await buttonNamed(page, 'Cancel').click();
	await eventually(() => assert.deepEqual(fs.readdirSync(path.join(studio.folder, '.studio/scratch')), []));

	await drop(page, [outside('quay.png'), outside('litter.sort')]);
	await page.getByText('The exhibit already has “Quay”.').waitFor();
	await assertAccessible(page);
	await page.getByRole('group', { name: 'quay' }).getByLabel('Becomes').selectOption('Jigsaw');
	await page.getByRole('radio', { name: 'Replace' }).check();
	await page.getByRole('dialog').getByRole('button', { name: 'Add' }).click();
	await page.getByText('Added to the exhibit.').waitFor();
	assert.deepEqual(fs.readdirSync(studio.folder).sort(), ['.studio', 'litter.sort', 'quay.jigsaw.png']);
	assert.deepEqual(fs.readdirSync(path.join(studio.folder, 'litter.sort')).sort(), ['empty bin', 'tins']);
});

test('a logo, a spreadsheet and a backup go in and out', async t => {
	const files = { 'quay.png': PICTURE, 'exhibit.ini': '[exhibit]\ntitle = Our coast\n' };
	const { studio, page } = await openStudio(t, { files, at: '#/edit/exhibit?key=logo' });
	await buttonNamed(page, 'Logo: Choose…').click();
	await choose(buttonNamed(page, 'Upload…'), [['mark.png', PICTURE]]);
	await studio.saved(/logo = _files\/mark.png/);
	await buttonNamed(page, 'Font: Choose…').click();
	await choose(buttonNamed(page, 'Upload…'), [
		['House-Bold.ttf', FONT],
		['House-Regular.ttf', FONT],
	]);
	await studio.saved(/font = _files\/House-Regular.ttf/);
	assert.ok(studio.has('_files/House-Bold.ttf'));

	await (await menuItem(page, 'Export a spreadsheet')).click();
	await page.getByRole('radio', { name: 'CSV' }).check();
	await page.getByLabel('A column for a new language').selectOption('Welsh');
	const [sheet] = await Promise.all([page.waitForEvent('download'), buttonNamed(page, 'Download').click()]);
	const filled = fs
		.readFileSync(await sheet.path(), 'utf8')
		.replace('Our coast,', 'Our coast,Ein harfordir');
	await choose(await menuItem(page, 'Import a spreadsheet'), [
		['Welsh.csv', Buffer.from(`${filled}whale,title,Whale,Morfil\r\n`)],
	]);
	await buttonNamed(page, 'Import').click();
	await page.getByText('Nothing was imported').waitFor();
	await assertAccessible(page);
	await buttonNamed(page, 'Skip those rows').click();
	await page.getByText('Visitors can now choose Welsh.').waitFor();
	await buttonNamed(page, 'Done').click();
	const { ini } = studio;
	assert.match(ini, /title\[cy\] = Ein harfordir/);

	const item = await menuItem(page, 'Download as a zip');
	const [zip] = await Promise.all([page.waitForEvent('download'), item.click()]);
	assert.equal(zip.suggestedFilename(), 'Our coast.zip');
	const backup = fs.readFileSync(await zip.path());
	await (await menuItem(page, 'Start again')).click();
	await page.getByRole('button', { name: 'Start from nothing' }).click();
	await choose(buttonNamed(page, 'Choose files…'), [['Our coast.zip', backup]]);
	await page.getByRole('heading', { name: '“Our coast” is a whole exhibit' }).waitFor();
	await buttonNamed(page, 'Go ahead').click();
	await page.getByText('This is now “Our coast”.').waitFor();
	assert.equal(studio.ini, ini);
});

after(closeBrowser);
