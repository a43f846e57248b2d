import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import {
	FILES,
	INI,
	box,
	boxReads,
	button,
	choose,
	formFor,
	outlineReads,
	row,
	withTitle,
} from './fixture.js';
import {
	PICTURE,
	TABLET,
	UPRIGHT_TABLET,
	assertAccessible,
	closeBrowser,
	eventually,
	openStudio,
	tabTo,
} from './rig.js';

const ACTIONS = 'Rename, move or delete';

after(closeBrowser);

/** @type {typeof openStudio} */
const openEditor = (t, setting) => openStudio(t, { files: FILES, preview: false, ...setting });

describe('forms', () => {
	test('typing is saved in each language, as text, and comments stay', async t => {
		const { studio, page } = await openEditor(t, { at: '#/edit/harbour' });
		assert.equal(await box(page, 'Title, Arabic').getAttribute('dir'), 'rtl');
		assert.equal(await box(page, 'Title, Arabic').getAttribute('placeholder'), 'Missing in Arabic');
		await page.getByRole('group', { name: 'Languages to show' }).getByText('2 gaps').waitFor();
		await assertAccessible(page);

		await box(page, 'Title, Arabic').fill('الميناء');
		await box(page, 'Title, English').clear();
		await box(page, 'Title, English').pressSequentially('<b>Old  quay</b> ');
		await box(page, 'Text, English').fill('One.\nTwo.');
		await studio.saved(/text = One\.\n\n\s+Two\./);
		await button(page, 'Saved').waitFor();
		assert.match(studio.ini, /; Ask the archive about this one\.\n/);
		assert.match(studio.ini, /title = <b>Old {2}quay<\/b>\n/);
		assert.match(studio.ini, /title\[ar\] = الميناء/);
		await row(page, '<b>Old quay').waitFor();
		assert.ok(!page.url().includes('secret'));

		await button(page, 'Next gap').click();
		await formFor(page, 'What moves the tide?');
		assert.equal(await page.locator(':focus').getAttribute('aria-label'), 'What is asked, French');
	});

	test('settings show their defaults, and a mistake shows at its field, row and list', async t => {
		const { studio, page } = await openEditor(t, { at: '#/edit/harbour' });
		const numbers = page.getByRole('radiogroup', { name: 'Numbered tiles' });
		assert.ok(await numbers.getByRole('radio', { name: 'No' }).isChecked());
		await numbers.getByRole('radio', { name: 'Yes' }).check();
		await button(page, 'Picture in the menu: Choose…').click();
		await page.getByRole('searchbox', { name: 'Search the files' }).fill('SEAL');
		await assertAccessible(page);
		await page
			.getByRole('dialog')
			.getByRole('button', { name: /seal\.png/ })
			.click();
		await studio.saved(/numbers = yes\nposter = _photos\/seal\.png/);

		await box(page, 'Tiles along a side').fill('99');
		await page.locator('[data-key=size]').getByText('Expected 2 to 8').waitFor();
		await row(page, 'The harbour').getByRole('img', { name: 'Needs mending' }).waitFor();
		await row(page, 'Cliffs').click();
		await button(page, 'Checks: 1 to mend').click();
		await assertAccessible(page);
		await button(page, 'Show').first().click();
		await page.locator('[data-key=size] input[aria-invalid=true]:focus').fill('4');
		await page.locator('[data-key=size]').getByText('Expected 2 to 8').waitFor({ state: 'detached' });
	});

	test('a name, a year or a title from a file’s name needs no translation', async t => {
		const ini =
			'[exhibit]\nlanguages = en, fr\n[album/pier]\ntitle[fr] = Jetée\ndate = c. 1890\ncredit = J. Lee\ntext = Old.\n';
		const { page } = await openEditor(t, {
			files: { ...FILES, 'exhibit.ini': ini },
			at: '#/edit/album/pier',
		});
		await page.getByPlaceholder('Missing in French').first().waitFor();
		assert.equal(await page.locator('textarea.gap').getAttribute('aria-label'), 'Text, French');
		await box(page, 'Credit, English').fill('Lent by J. Lee');
		await eventually(async () =>
			assert.equal(await button(page, 'Undo').getAttribute('title'), 'Undo: Edit “Credit” of “pier”'),
		);
	});

	test('findings speak of the forms, and not of exhibit.ini', async t => {
		const ini =
			'[exhibit]\nlanguages = en, fr\n[empty]\ntype = quiz\n[q]\ntype = quiz\n[q/a]\ntext = A?\n[q/b]\ntext = B?\nanswer1 = So: yes\n';
		const { page } = await openEditor(t, {
			files: { 'exhibit.ini': ini, 'a.png': PICTURE, '_b.png': PICTURE },
		});
		await button(page, /^Checks/).click();
		const list = page.locator('.findings');
		await list.getByText("This is the question's only answer").waitFor();
		await list.getByText('Nothing in the exhibit uses this file').waitFor();
		assert.doesNotMatch(await list.innerText(), /exhibit\.ini|answer\d|[[=]/);
	});

	test('unused files are named, and go in one step', async t => {
		const unused = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`_old/${i}.png`, PICTURE]));
		const { studio, page } = await openEditor(t, { files: { 'a.png': PICTURE, ...unused } });
		await button(page, /^Checks/).click();
		await page.getByText(/^Nothing in the exhibit uses _old\/0\.png/).waitFor();
		await button(page, 'Delete all unused files…').click();
		await button(page, 'Delete').click();
		await page.getByText('Deleted 30 unused files.').waitFor();
		assert.ok(studio.has('a.png') && !studio.has('_old/29.png'));
	});

	test('a quiz is written from nothing', async t => {
		const { studio, page } = await openEditor(t, { files: { 'a.png': PICTURE, '_seal.png': PICTURE } });
		await choose(page, 'Add', 'Quiz…');
		await box(page, 'Title').last().fill('Shore quiz');
		await page.keyboard.press('Enter');
		await button(page, 'Add a question').click();
		await box(page, 'Question').fill('Who barks?');
		await page.keyboard.press('Enter');
		await studio.saved(/\[Shore quiz\/Who barks\]/);
		await box(page, 'Answer 1').fill('A crab');
		await box(page, 'Answer 2').fill('A gull');
		await button(page, 'Add an answer').click();
		await button(page, 'Use a picture for Answer 3').click();
		await page
			.getByRole('dialog')
			.getByRole('button', { name: /_seal\.png/ })
			.click();
		await button(page, 'Answer 3: _seal.png').waitFor();
		await page.getByRole('radio', { name: 'Right answer: 3' }).check();
		await button(page, 'Remove answer 2').click();
		await studio.saved(/text = Who barks\?\nanswer1 = A crab\nanswer3 = _seal\.png\nright = 3\n/);
		await assertAccessible(page);
	});

	test('a language is added by name, and colours and labels are changed', async t => {
		const { studio, page } = await openEditor(t);
		await button(page, 'Add a language…').click();
		await page.getByRole('searchbox', { name: 'Language' }).fill('welsh');
		await page.keyboard.press('Enter');
		await box(page, 'Title, Welsh').fill('Yr arfordir');
		await studio.saved(/title\[cy\] = Yr arfordir/);
		await choose(page, 'More for French', 'Start in this language');
		await studio.saved(/languages = fr, en, ar, cy/);
		await eventually(async () => assert.match(await page.title(), /^La côte/));
		await boxReads(page, 'Title, English', 'The coast');

		await button(page, 'Colours and logo').click();
		await button(page, 'White wall').click();
		await boxReads(page, 'Background', '#ffffff');
		await assertAccessible(page);

		await button(page, 'Buttons and messages').click();
		await page.getByRole('searchbox', { name: 'Search the buttons' }).fill('play again');
		await page.getByLabel('Play again, Welsh', { exact: true }).fill('Eto');
		await studio.saved(/\[exhibit\/labels\]\nplay-again\[cy\] = Eto/);
	});
});

describe('a gallery', () => {
	test('only the rows in view exist, and a search finds the rest', async t => {
		const files = Object.fromEntries(
			Array.from({ length: 200 }, (_, i) => [`album.gallery/print-${i + 1}.png`, PICTURE]),
		);
		const { page } = await openEditor(t, { files, at: '#/edit/album/print-150' });
		await formFor(page, 'Print 150');
		assert.equal(await row(page, 'Print 150').getAttribute('aria-posinset'), '150');
		assert.ok((await page.getByRole('treeitem').count()) < 30);
		await page.getByRole('searchbox', { name: 'Search the outline' }).fill('print 77');
		await outlineReads(page, ['Album', 'Print 77']);
	});

	test('several pictures are moved to another gallery, and deleted, in one step each', async t => {
		const files = Object.fromEntries(
			['album/a', 'album/b', 'album/c', 'album/d', 'prints/e'].map(name => [
				`${name.replace('/', '.gallery/')}.png`,
				PICTURE,
			]),
		);
		const { studio, page } = await openEditor(t, { files, at: '#/edit/album' });
		const tick = (/** @type {string} */ name) => page.getByRole('checkbox', { name, exact: true });
		await button(page, 'Select several…').click();
		await tick('B').click();
		await tick('D').click({ modifiers: ['Shift'] });
		await page.getByText('3 of 4 selected').waitFor();
		await assertAccessible(page);
		await button(page, 'Move…').click();
		await page.getByRole('radio', { name: 'Prints' }).check();
		await button(page, 'Move').click();
		await page.getByText('Moved “B” and 2 others.').waitFor();
		assert.ok(studio.has('prints.gallery/04 d.png'));

		await row(page, 'Prints').click();
		await formFor(page, 'Prints');
		await choose(page, ACTIONS, 'Select several…');
		await button(page, 'All').click();
		await tick('C').press('Space');
		await button(page, 'Delete').click();
		await row(page, 'Prints Gallery · 1').waitFor();
		await button(page.getByRole('status'), 'Undo').click();
		await row(page, 'Prints Gallery · 4').waitFor();
	});

	test('a picture’s own words are offered', async t => {
		const { studio, page } = await openEditor(t);
		const jpeg = await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 64, height: 64 } });
		studio.write({ '03 album.gallery/slip.jpg': withTitle(jpeg, 'The slipway') });
		await row(page, 'Album').locator('.twisty').click();
		await row(page, 'Slip').click();
		await page.getByRole('definition').getByText('The slipway').waitFor();
		await button(page, 'Use these words').click();
		await boxReads(page, 'Title, English', 'The slipway');
		await button(page, 'Use these words').waitFor({ state: 'detached' });
	});
});

describe('saving', () => {
	test('edits outlast a dropped connection, a lost answer and a reload', async t => {
		const { studio, page } = await openEditor(t, { at: '#/edit/harbour' });
		await page.route('**/api/edit', route => route.fetch().then(() => route.abort()), { times: 1 });
		await box(page, 'Credit, English').fill('Archive');
		await button(page, 'Not saved yet').waitFor();
		await box(page, 'Credit, English').fill('Town archive');
		await studio.saved(/credit = Town archive/);

		await page.route('**/api/edit', route => route.abort());
		await box(page, 'Text, French').fill('Les bateaux');
		await button(page, 'Not saved yet').waitFor();
		page.once('dialog', dialog => dialog.accept());
		await page.reload();
		await boxReads(page, 'Text, French', 'Les bateaux');
		assert.doesNotMatch(studio.ini, /bateaux/);
		await page.unrouteAll();
		await button(page, 'Saved').waitFor();
		assert.match(studio.ini, /text\[fr\] = Les bateaux/);
	});

	test('a refused edit stays in its field until it can be saved', async t => {
		const { studio, page } = await openEditor(t, { at: '#/edit/harbour' });
		await page.route(
			'**/api/edit',
			route => route.fulfill({ status: 507, json: { error: 'The disk is full.' } }),
			{ times: 1 },
		);
		await box(page, 'Credit, English').fill('Archive');
		await button(page, 'Free some room…').waitFor();
		await row(page, 'Cliffs').click();
		await button(page, '1 change not saved').click();
		await boxReads(page, 'What you typed', 'Archive');
		await button(page, 'Try again').click();
		await studio.saved(/credit = Archive/);
	});

	test('a text editor’s change shows, and one that clashes waits for a choice', async t => {
		const { studio, page } = await openEditor(t, { at: '#/edit/harbour' });
		await boxReads(page, 'Title, French', 'Le port');
		studio.write({ 'exhibit.ini': INI.replace('Le port', 'Le quai') });
		await boxReads(page, 'Title, French', 'Le quai');

		for (const [mine, theirs, choice, result] of [
			['A', 'B', 'Use theirs', 'B'],
			['C', 'D', 'Keep mine', 'C'],
		]) {
			await page.route(
				'**/api/edit',
				route => {
					studio.write({ 'exhibit.ini': INI.replace('Le port', theirs) });
					return route.continue();
				},
				{ times: 1 },
			);
			await box(page, 'Title, French').fill(mine);
			await button(page, '1 change not saved').waitFor();
			assert.equal(await page.locator('blockquote').textContent(), theirs);
			assert.ok(studio.ini.includes(`title[fr] = ${theirs}\n`));
			await button(page, choice).click();
			await studio.saved(new RegExp(`title\\[fr\\] = ${result}\n`));
			await boxReads(page, 'Title, French', result);
		}
	});
});

describe('the outline', () => {
	test('a mouse drags, changes a kind, deletes and undoes', async t => {
		const files = { ...FILES, 'exhibit.ini': INI.slice(0, INI.indexOf('[tides]')) };
		const { studio, page } = await openEditor(t, { files });
		await row(page, 'Album').dragTo(row(page, 'The harbour'), { targetPosition: { x: 100, y: 5 } });
		await outlineReads(page, ['Album', 'The harbour', 'Cliffs']);
		await choose(page, 'Add', 'Sub-menu…');
		await box(page, 'Title').fill('Games');
		await page.keyboard.press('Enter');
		await row(page, 'Cliffs').dragTo(row(page, 'Games'));
		await outlineReads(page, ['Album', 'The harbour', 'Games', 'Cliffs']);

		await button(page, 'Sliding puzzle: change kind').click();
		await page.getByRole('radio', { name: /^Jigsaw/ }).check();
		await button(page, 'Change').click();
		await box(page, 'Pieces').waitFor();

		await row(page, 'The harbour').click();
		await formFor(page, 'The harbour');
		const before = studio.ini;
		await choose(page, ACTIONS, 'Delete');
		await outlineReads(page, ['Album', 'Games', 'Cliffs']);
		await button(page.getByRole('status'), 'Undo').click();
		await formFor(page, 'The harbour');
		assert.equal(studio.ini, before);
		await button(page, 'Redo').click();
		await outlineReads(page, ['Album', 'Games', 'Cliffs']);
	});

	test('the keyboard alone moves, renames, writes, deletes and undoes', async t => {
		const { studio, page } = await openEditor(t);
		const press = async (/** @type {string[]} */ ...keys) => {
			for (const key of keys) await page.keyboard.press(key);
		};
		await tabTo(page.getByRole('tree'));
		await press('ArrowDown', 'ArrowDown', 'Alt+ArrowUp');
		await outlineReads(page, ['Cliffs', 'The harbour', 'Album', 'Tides']);
		await press('F2');
		await page.keyboard.type('stacks\n');
		await outlineReads(page, ['Stacks', 'The harbour', 'Album', 'Tides']);
		await page.getByRole('dialog').waitFor({ state: 'detached' });
		await press('Enter');
		await page.locator('h1:focus').waitFor();
		await tabTo(box(page, 'Text, English'));
		await page.keyboard.type('Larus');
		await press('Shift+Home', 'Control+i');
		await studio.saved(/\[stacks\]\ntext = \*Larus\*/);

		await tabTo(page.getByRole('tree'), 'Shift+Tab');
		await press('ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Shift+F10', 'End', 'Enter');
		await outlineReads(page, ['Stacks', 'The harbour', 'Album', 'Quay', 'Tides']);
		await press('Control+z');
		await outlineReads(page, ['Stacks', 'The harbour', 'Album', 'Pier', 'Quay', 'Tides']);
	});

	test('a tablet reaches everything by touch, either way up', async t => {
		const { page } = await openStudio(t, { files: FILES, screen: TABLET });
		await button(page, 'Outline').tap();
		await row(page, 'Cliffs').tap();
		await formFor(page, 'Cliffs');
		await page.getByRole('tree').waitFor({ state: 'hidden' });
		await assertAccessible(page);

		await page.setViewportSize(UPRIGHT_TABLET.viewport);
		await row(page, 'Cliffs').locator('.handle').tap();
		await page.getByRole('menuitem', { name: 'Move later' }).tap();
		await outlineReads(page, ['The harbour', 'Album', 'Cliffs', 'Tides']);
		await assertAccessible(page);

		const handle = (await row(page, 'Cliffs').locator('.handle').boundingBox()) ?? assert.fail();
		const touch = await page.context().newCDPSession(page);
		const at = (/** @type {number} */ rows) => [
			{ x: handle.x + 10, y: handle.y + 10 - rows * handle.height },
		];
		await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
		for (const rows of [1, 2])
			await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(rows) });
		await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
		await outlineReads(page, ['Cliffs', 'The harbour', 'Album', 'Tides']);
	});
});
