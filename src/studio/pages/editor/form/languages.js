// The exhibit's list of languages, which curators choose by name.

import { fill, h, plural } from '../../dom.js';
import { outline, schema, setValues } from '../../store.js';
import { attempt, button, iconButton, labelled, openDialog, withMenu } from '../../widgets.js';
import { languageAttributes, languageName, matches } from '../words.js';
import { group, troubles } from './field.js';
import { gapCount, goToGap, hasBuiltInLabels, showLanguage } from './language-bar.js';

/** @import { Form } from './binding.js' */

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const LONGER_CODES =
	'ast ceb chr ckb fil fur gsw haw hmn nds sco yue en-GB en-US fr-CA pt-BR pt-PT zh-Hans zh-Hant'.split(
		' ',
	);

/** Browsers cannot list the languages that they can name, so each two letters are tried. */
function knownLanguages() {
	const short = LETTERS.flatMap(a => LETTERS.map(b => a + b)).filter(
		code => code === 'tl' || Intl.getCanonicalLocales(code)[0] === code,
	);
	return [...short, ...LONGER_CODES]
		.map(code => ({ code, name: languageName(code), own: languageName(code, code) }))
		.filter(({ code, name }, i, all) => name !== code && all.findIndex(one => one.name === name) === i)
		.sort((a, b) => a.name.localeCompare(b.name));
}

/** @param {string} code */
function names(code) {
	const [name, own] = [languageName(code), languageName(code, code)];
	return h(
		'span',
		{ class: 'grow' },
		h('strong', {}, name),
		' ',
		own !== name && h('bdi', { class: 'muted', lang: languageAttributes(code).lang }, own),
	);
}

/** @param {string} title @param {(code: string) => Promise<void>} take */
function chooseLanguage(title, take) {
	const taken = outline.value.languages.map(code => code.toLowerCase());
	const known = knownLanguages();
	const search = h('input', { type: 'search', dir: 'auto', autocomplete: 'off' });
	const list = h('div', { class: 'language-list' });
	const choose = (/** @type {string} */ code) => {
		dialog.close();
		attempt(() => take(code));
	};
	const update = () => {
		const sought = search.value.trim();
		const isExact = (/** @type {typeof known[number]} */ one) =>
			Object.values(one).some(text => matches(text, sought) && text.length === sought.length);
		const found = known.filter(({ code, name, own }) => matches(`${name}\n${own}\n${code}`, sought));
		const codes = [...found.filter(isExact), ...found].map(one => one.code);
		if (/^[a-z]{2,3}(-[a-z\d]{2,8})*$/i.test(sought) && !found.some(isExact)) codes.push(sought);
		fill(
			list,
			[...new Set(codes)]
				.filter(code => !taken.includes(code.toLowerCase()))
				.map(code =>
					h(
						'button',
						{ type: 'button', onclick: () => choose(code) },
						names(code),
						hasBuiltInLabels(code) && h('span', { class: 'badge good' }, 'Buttons built in'),
					),
				),
		);
	};
	search.addEventListener('input', update);
	search.addEventListener('keydown', event => {
		if (event.key !== 'Enter' || !search.value.trim()) return;
		event.preventDefault();
		list.querySelector('button')?.click();
	});
	update();
	const dialog = openDialog({
		title,
		body: [
			labelled('Language', search, 'Type its name. For one that is not listed, type its code.'),
			list,
		],
	});
}

/** @param {Form} form @param {string[]} codes */
function save(form, codes) {
	return setValues([form.bind('languages').edit(codes.join(', '))]);
}

/** @param {Form} form @param {string} code @param {number} position */
function languageRow(form, code, position) {
	const all = outline.value.languages;
	const others = all.filter(other => other !== code);
	const name = languageName(code);
	const menu = () =>
		position === 0
			? [
					{
						label: 'My words are in another language…',
						icon: 'language',
						run: () =>
							chooseLanguage('Which language are your words in?', chosen =>
								save(form, [chosen, ...others]),
							),
					},
				]
			: [
					{
						label: 'Start in this language',
						icon: 'home',
						run: () => save(form, [code, ...others]),
					},
					{
						label: 'Move earlier',
						icon: 'up',
						disabled: position < 2,
						run: () => save(form, others.toSpliced(position - 1, 0, code)),
					},
					{
						label: 'Remove, but keep its words',
						icon: 'delete',
						danger: true,
						run: () => save(form, others),
					},
				];
	const gaps = button('', () => goToGap([code]), { kind: 'quiet' });
	outline.watch(() => {
		const count = gapCount(code);
		gaps.hidden = !count;
		fill(
			gaps,
			h('span', { class: 'badge advice' }, `Fill ${plural(count, 'gap')}`),
			h('span', { class: 'unseen' }, `in ${name}`),
		);
	}, form.lifetime);
	return h(
		'li',
		{},
		names(code),
		position === 0 && all.length > 1 && h('span', { class: 'badge' }, 'Starts in this'),
		!hasBuiltInLabels(code) &&
			h('a', { class: 'help', href: '#/edit/exhibit/labels' }, 'Translate the buttons'),
		gaps,
		withMenu(
			iconButton('more', `More for ${name}`, () => {}),
			menu,
		),
	);
}

/** @param {Form} form */
export function languagesGroup(form) {
	const all = outline.value.languages;
	const add = button(
		'Add a language…',
		() =>
			chooseLanguage('Add a language', async code => {
				await save(form, [...all, code]);
				showLanguage(code);
			}),
		{ icon: 'add' },
	);
	add.disabled = all.length >= schema.value.limits.languages;
	const element = h(
		'div',
		{ class: 'stack', 'data-key': 'languages' },
		h(
			'ul',
			{ class: 'languages' },
			all.map((code, i) => languageRow(form, code, i)),
		),
		h('div', {}, add),
	);
	element.append(troubles(form, 'languages', element));
	return group('Languages', element);
}
