// Adds files: sends them, asks what they become, and makes that one step.

import { fill, h, plural } from '../dom.js';
import { keyLabel } from '../editor/words.js';
import { nodeAt, outline, select, selection } from '../store.js';
import { button, notice, openDialog, segmented } from '../widgets.js';
import { itemChooser, optionCards } from './item.js';
import { isFontStyle, namesakes, surroundingsOf } from './options.js';
import { changeFiles, lineList, offerUndo, quoted } from './outcome.js';
import { pick } from './picking.js';
import { send } from './sending.js';
import { offerImport } from './sheets.js';

/** @import { FileKind } from '../slots.js' */
/** @import { Accept, Accepted, Plan } from './intake' */
/** @import { Option, Surroundings } from './options.js' */
/** @import { Picked } from './picking.js' */
/** @import { Arrived } from './sending.js' */

/** @type {Record<FileKind, {accept: string, wanted: string}>} */
const FILE_KINDS = {
	picture: { accept: 'image/*,.tif,.tiff,.heic,.jp2,.svg', wanted: 'a picture, such as a JPEG or a PNG' },
	sound: { accept: 'audio/*,.m4a,.opus,.flac', wanted: 'a recording, such as an MP3 or a WAV' },
	film: { accept: 'video/*,.mkv,.mts', wanted: 'a film, such as an MP4' },
	subtitles: { accept: '.srt,.vtt', wanted: 'an SRT or WebVTT file' },
	font: { accept: '.ttf,.otf,.ttc,.otc', wanted: 'a TrueType or OpenType font' },
};

/** @param {Plan} plan */
function leftOutNotice({ leftOut }) {
	return leftOut.length > 0 && notice('advice', lineList('These are left out', leftOut));
}

/** @param {Plan['words']} words */
function wordsOffer({ pictures, sample }) {
	const box = h('input', { type: 'checkbox', checked: true });
	const element = h(
		'label',
		{ class: 'words-offer' },
		box,
		h(
			'span',
			{ class: 'grow' },
			h('strong', {}, `Use the words that came with ${plural(pictures, 'picture')}`),
			sample.map(({ key, value }) =>
				h('span', { class: 'help clipped' }, `${keyLabel(key)}: ${value}`),
			),
		),
	);
	return { element: pictures > 0 && element, isTaken: () => box.checked };
}

/** @param {Arrived} arrived @param {Surroundings} around */
function itemsPart({ arrival, plan: { items } }, around) {
	const choosers = items.map(item => itemChooser(arrival, item, around, items.length === 1));
	const chosen = () => choosers.flatMap(chooser => chooser.chosen());
	const clash = h('p');
	let replace = false;
	const ways = [
		{ value: 'keep', label: 'Keep both' },
		{ value: 'replace', label: 'Replace' },
	];
	const warning = notice(
		'advice',
		h(
			'div',
			{ class: 'row' },
			clash,
			segmented('Where a name is taken', ways, 'keep', way => (replace = way === 'replace')),
		),
	);
	const update = () => {
		const titles = namesakes(chosen());
		clash.textContent = `The exhibit already has ${quoted(titles)}.`;
		warning.hidden = !titles.length;
	};
	const element = h(
		'div',
		{ class: 'stack', oninput: update, onchange: update },
		choosers.map(chooser => chooser.element),
		warning,
	);
	update();
	return {
		element,
		/** @returns {Partial<Accept>} */
		answer: () => ({
			choices: chosen().map(({ choice }) => choice),
			replace: replace && !warning.hidden,
		}),
	};
}

/** @param {Arrived} arrived @param {Surroundings} around */
function exhibitPart(arrived, around) {
	const items = arrived.plan.items.length ? itemsPart(arrived, around) : undefined;
	const { exhibit, strayFiles, straySections } = outline.value;
	const isEmpty = !exhibit.children?.length && !strayFiles.length && !straySections.length;
	/** @type {Option[]} */
	const options = [
		{
			id: 'replace',
			label: isEmpty ? 'Open it' : 'Replace this exhibit',
			note: isEmpty ? 'Carry on with it here' : 'Undo brings this one back',
			icon: 'restart',
			choice: null,
		},
		{
			id: 'add',
			label: 'Add as a sub-menu',
			note: 'It takes this exhibit’s look and languages',
			icon: 'menu',
			choice: null,
		},
		{
			id: 'items',
			label: 'Choose from it',
			note: 'Say what each part becomes',
			icon: 'list',
			choice: null,
		},
	];
	let way = options[isEmpty ? 0 : 1];
	const detail = h('div');
	const cards = optionCards('What it becomes', options.slice(0, items ? 3 : 2), way, option => {
		way = option;
		fill(detail, way.id === 'items' && items?.element);
	});
	return {
		element: h('div', { class: 'stack' }, cards, detail),
		/** @returns {Partial<Accept>} */
		answer: () =>
			items && way.id === 'items' ? items.answer() : { exhibit: way.id === 'add' ? 'add' : 'replace' },
	};
}

/** @param {Accepted} done @param {Partial<Accept>} answer */
function showOutcome(done, answer) {
	const node = nodeAt(done.section ?? '');
	const renamed = done.renamed?.length
		? ` Names that were taken got a number: ${quoted(done.renamed)}.`
		: '';
	if (node) select(node.section);
	offerUndo(
		answer.exhibit === 'replace'
			? `This is now “${outline.value.exhibit.title}”.`
			: `Added to the exhibit.${renamed}`,
		done,
	);
}

/** @param {Arrived} arrived @param {Surroundings} around */
function askWhatItBecomes(arrived, around) {
	const { arrival, plan, discard } = arrived;
	const part = plan.exhibit ? exhibitPart(arrived, around) : itemsPart(arrived, around);
	const words = wordsOffer(plan.words);
	const agree = async () => {
		const answer = part.answer();
		const done = await changeFiles('/api/arrival/accept', {
			arrival,
			parent: around.menu.section,
			words: words.isTaken(),
			...answer,
		});
		dialog.close();
		showOutcome(done, answer);
	};
	const isOne = plan.items.length === 1 && plan.items[0].members.length < 2;
	const dialog = openDialog({
		title: plan.exhibit
			? `“${plan.exhibit.title}” is a whole exhibit`
			: `What should ${isOne ? 'this' : 'these'} become?`,
		body: [
			plan.exhibit &&
				h('p', {}, `It has ${plural(plan.exhibit.activities, 'activity', 'activities')}.`),
			around.menu.type === 'menu' &&
				h('p', { class: 'help' }, `New activities go into the sub-menu “${around.menu.title}”.`),
			part.element,
			words.element,
			leftOutNotice(plan),
		].filter(child => child !== undefined),
		actions: [
			button('Cancel', () => dialog.close()),
			button(plan.exhibit ? 'Go ahead' : 'Add', agree, { kind: 'primary' }),
		],
		wide: true,
		submits: true,
	});
	dialog.addEventListener('close', discard);
}

/** @param {Plan} plan */
function showNothingToAdd({ exhibit, leftOut }) {
	const reason = exhibit
		? 'That exhibit has no activities. Add its whole folder, and not only exhibit.ini.'
		: 'The kiosk plays pictures, films and recordings, and found none here that it can use.';
	/** @type {HTMLDialogElement} */
	const dialog = openDialog({
		title: 'Nothing was added',
		body: [
			h('p', {}, reason),
			leftOut.length > 0 && notice('advice', lineList('What to do', leftOut, true)),
		],
		actions: [button('OK', () => dialog.close(), { kind: 'primary' })],
	});
}

/** @param {Picked[]} files @param {string} [into] The activity that they are meant for. */
export async function addFiles(files, into) {
	if (!files.length) return;
	if (files.length === 1 && /^[^/]*\.(xlsx|csv|tsv)$/i.test(files[0].path)) return offerImport(files[0]);
	const areLoose = !files.some(({ path }) => /\/|\.zip$/i.test(path));
	const around = await surroundingsOf(into ?? selection.value.section, {
		isMeant: Boolean(into),
		areLoose,
	});
	const arrived = await send(files);
	if (arrived.plan.items.length || arrived.plan.exhibit?.activities)
		return askWhatItBecomes(arrived, around);
	arrived.discard();
	showNothingToAdd(arrived.plan);
}

/** @param {string} [into] */
export async function chooseFiles(into) {
	await addFiles(await pick({ multiple: true }), into);
}

export async function chooseFolder() {
	await addFiles(await pick({ webkitdirectory: true }));
}

/** For a key. Resolves to its path in the exhibit, or to null. @param {FileKind} kind */
export async function uploadFile(kind) {
	const files = await pick({ accept: FILE_KINDS[kind].accept, multiple: kind === 'font' });
	if (!files.length) return null;
	const { arrival, plan, discard } = await send(files);
	const items = plan.items
		.filter(({ type }) => type === kind)
		.sort((a, b) => Number(isFontStyle(a)) - Number(isFontStyle(b)));
	try {
		if (!items.length)
			throw new Error(`${plan.leftOut[0] ?? `“${files[0].path}” is not ${FILE_KINDS[kind].wanted}`}.`);
		/** @type {Accepted} */
		const { paths } = await changeFiles('/api/arrival/accept', {
			arrival,
			choices: items.map(({ path }) => ({ path, as: 'file' })),
		});
		return paths?.[0] ?? null;
	} finally {
		discard();
	}
}
