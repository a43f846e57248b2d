// Words to and from a spreadsheet.

import { ApiError, upload, url } from '../api.js';
import { fill, h, plural } from '../dom.js';
import { languageName } from '../editor/words.js';
import { allNodes, allSaved, kindNamed, outline, schema, takeState } from '../store.js';
import { button, labelled, notice, openDialog, segmented } from '../widgets.js';
import { downloadSheet } from './downloads.js';
import { lineList, offerUndo } from './outcome.js';
import { pick } from './picking.js';

/** @import { OutlineNode } from '../draft' */
/** @import { Imported } from './intake' */
/** @import { Picked } from './picking.js' */

/** No activity's name holds a slash. */
const NEW_QUIZ = '/';

/** @param {OutlineNode} node */
export const takesTable = node => node.type === 'activity' && Boolean(kindNamed(node.kind)?.objectKeys);

export function offerExport() {
	let format = 'xlsx';
	const codes = schema.value.languages.filter(code => !outline.value.languages.includes(code));
	const column = h(
		'select',
		{},
		h('option', { value: '' }, 'None'),
		codes
			.sort((a, b) => languageName(a).localeCompare(languageName(b)))
			.map(code => h('option', { value: code }, languageName(code))),
	);
	const formats = [
		{ value: 'xlsx', label: 'Excel' },
		{ value: 'csv', label: 'CSV' },
	];
	const save = async () => {
		await downloadSheet(format, column.value);
		dialog.close();
	};
	const dialog = openDialog({
		title: 'Export a spreadsheet',
		body: [
			h(
				'p',
				{},
				'It has a row for every text, and a column for each language. Fill it in, or send it to a translator, and then import it.',
			),
			labelled(
				'A column for a new language',
				column,
				'For one that is not listed, add it to the exhibit’s languages first.',
			),
			segmented('Format', formats, format, value => (format = value)),
		],
		actions: [
			button('Cancel', () => dialog.close()),
			button('Download', save, { kind: 'primary', icon: 'download' }),
		],
	});
}

/** @param {Imported} report */
function summary({ added, replaced, languages, unmatched }) {
	if (!added && !replaced) return 'The sheet has nothing new.';
	return [
		`${plural(added, 'text')} added, and ${replaced.toLocaleString('en')} replaced.`,
		...languages.map(code => `Visitors can now choose ${languageName(code)}.`),
		unmatched ? `${plural(unmatched, 'row')} matched nothing.` : '',
	].join(' ');
}

/** @param {Imported} report */
function reportOn(report) {
	const { errors, advice, before } = report;
	return [
		errors.length
			? notice('error', lineList('Nothing was imported', errors, true))
			: notice('good', summary(report)),
		advice.length > 0 && notice('advice', lineList('Worth a look', advice)),
		!errors.length && before.length > 0 && lineList('What was replaced', before, false),
	];
}

/** Resolves to a sheet's mistakes too. @param {Picked} sheet @param {string} into @param {boolean} skip @returns {Promise<Imported>} */
async function importSheet({ path, file }, into, skip) {
	await allSaved();
	try {
		const report = await upload('PUT', url('/api/sheet', { name: path, into, skip: Number(skip) }), file);
		await takeState(report.state);
		return report;
	} catch (error) {
		if (error instanceof ApiError && error.body?.errors) return error.body;
		throw error;
	}
}

/** @param {Imported} report */
function showImported(report) {
	const isChange = report.added + report.replaced > 0;
	/** @type {HTMLDialogElement} */
	const dialog = openDialog({
		title: 'Imported',
		body: reportOn(report),
		actions: [button('Done', () => dialog.close(), { kind: 'primary' })],
	});
	if (isChange) dialog.addEventListener('close', () => offerUndo('Imported the spreadsheet.', report));
}

/** @param {string | undefined} chosen */
function purposeMenu(chosen) {
	const option = (/** @type {OutlineNode} */ { section, title }) =>
		h('option', { value: section, selected: section === chosen }, title);
	return h(
		'select',
		{},
		h('option', { value: '' }, 'Texts or translations, as exported'),
		h('option', { value: NEW_QUIZ }, 'Questions for a new quiz'),
		h(
			'optgroup',
			{ label: 'A row for each object or question of' },
			allNodes().filter(takesTable).map(option),
		),
	);
}

/** @param {Picked} sheet @param {string} [into] The activity whose table it is. */
export function offerImport(sheet, into) {
	const purpose = purposeMenu(into);
	const quiz = h('input', { dir: 'auto', autocomplete: 'off', value: 'Quiz' });
	const quizField = labelled('Name of the quiz', quiz);
	const outcome = h('div', { class: 'stack', role: 'status' });
	const run = async (/** @type {boolean} */ skips) => {
		const report = await importSheet(
			sheet,
			purpose.value === NEW_QUIZ ? quiz.value : purpose.value,
			skips,
		);
		skip.hidden = skips || !report.unmatched;
		if (report.errors.length) return fill(outcome, reportOn(report));
		dialog.close();
		showImported(report);
	};
	// A browser cannot read a file again once it has been mended.
	const another = async () => {
		const [other] = await pick({});
		if (!other) return;
		dialog.close();
		offerImport(other, purpose.value);
	};
	const skip = button('Skip those rows', () => run(true));
	const reset = () => {
		quizField.hidden = purpose.value !== NEW_QUIZ;
		skip.hidden = true;
		fill(outcome);
	};
	purpose.addEventListener('change', reset);
	reset();
	const dialog = openDialog({
		title: `Import “${sheet.path}”`,
		body: [
			labelled(
				'What it holds',
				purpose,
				'A table needs a column “File” or “Name”, then others such as “Title”, “Text” and “Date”. A blank cell changes nothing.',
			),
			quizField,
			outcome,
		],
		actions: [
			button('Another file…', another, { kind: 'quiet' }),
			skip,
			button('Import', () => run(false), { kind: 'primary' }),
		],
		submits: true,
	});
}

/** @param {string} [into] */
export async function chooseSheet(into) {
	const [sheet] = await pick({ accept: '.xlsx,.csv,.tsv,.tab,.txt' });
	if (sheet) offerImport(sheet, into);
}
