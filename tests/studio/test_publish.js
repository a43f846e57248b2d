// The Publish and Visits pages, beside a real kiosk and without one.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { stateOf, withKiosk, writeCounts } from './kiosk.js';
import { PICTURE, UPRIGHT_TABLET, assertAccessible, closeBrowser, startStudio, tabTo } from './rig.js';

const POLL =
	'[tides]\ntype = quiz\n[tides/best]\ntext = Which <b>shore</b>?\nanswer1 = Sand\nanswer2 = Rock\n';

test('a draft is mended, published and gone back from, by keyboard', async t => {
	const studio = await startStudio(t, {
		files: { 'crab.png': PICTURE, 'exhibit.ini': '[exhibit]\ntitle = New\n[crab]\nsize = 99\n' },
	});
	const pushed = path.join(stateOf(studio), 'exhibit');
	fs.mkdirSync(pushed);
	fs.writeFileSync(path.join(pushed, 'exhibit.ini'), `[exhibit]\ntitle = Old\n${POLL}`);
	writeCounts(studio, [
		'2031-05-17 visits=4 plays:tides=4 votes:tides/best/answer2=3',
		'2031-05-19 visits=1',
		'- visits=2',
	]);

	const page = await studio.open({ at: '#/publish' });
	/** @param {string} name */
	const press = async name => {
		await tabTo(page.getByRole('button', { name, exact: true }).last());
		await page.keyboard.press('Enter');
	};
	await page.getByRole('heading', { name: 'There is no kiosk on this computer' }).waitFor();
	const [zip] = await Promise.all([page.waitForEvent('download'), press('Download as a zip')]);
	assert.equal(zip.suggestedFilename(), 'New.zip');
	await assertAccessible(page);

	await withKiosk(studio, async () => {
		await page.getByRole('heading', { name: '1 problem to mend first' }).waitFor();
		await page.getByRole('link', { name: 'Crab' }).waitFor();
		studio.write({ 'exhibit.ini': '[exhibit]\ntitle = New\n' });
		await page.getByRole('heading', { name: 'Ready to publish' }).waitFor();
		await press('Publish');
		await page.getByText('“New” went on show.').waitFor();
		await page.getByRole('heading', { name: 'The kiosk is up to date' }).waitFor();
		await page.getByRole('img', { name: 'What the kiosk’s screen shows now' }).waitFor();
		await assertAccessible(page);

		await press('Go back');
		await page.getByRole('dialog').waitFor();
		await press('Go back');
		await page.getByText('“Old” went on show.').waitFor();
		await page.getByRole('button', { name: 'Go forward again' }).waitFor();

		const visits = await studio.open({ at: '#/visits', screen: UPRIGHT_TABLET });
		await visits
			.getByRole('img', { name: /busiest day: Saturday,? 17 May 2031, with 4 visits/ })
			.waitFor();
		await visits.getByRole('heading', { name: 'Which <b>shore</b>?' }).waitFor();
		await visits.getByRole('row', { name: 'Rock 3 100%' }).waitFor();
		await visits.getByRole('row', { name: 'Sand 0 0%' }).waitFor();
		await visits.getByText('2 visits have no date').waitFor();
		await assertAccessible(visits);
		const [download] = await Promise.all([
			visits.waitForEvent('download'),
			visits.getByRole('link', { name: 'Download CSV' }).click(),
		]);
		assert.match(fs.readFileSync(await download.path(), 'utf8'), /"2031-05-17","visits","",4/);
	});
});

after(closeBrowser);
