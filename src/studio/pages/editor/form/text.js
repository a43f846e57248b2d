// A box for words, in one language.

import { fill, h } from '../../dom.js';
import { outline } from '../../store.js';
import { button, iconButton } from '../../widgets.js';
import { languageAttributes, languageName } from '../words.js';
import { chooseFile, fileChip } from './files.js';
import { hasBuiltInLabels } from './language-bar.js';

/** @import { Key } from '../../draft' */
/** @import { Binding, Form } from './binding.js' */

const PARAGRAPHS = ['text', 'why', 'caption'];
const ONE_LINE = ['title', 'date'];

/** The server trims what it saves, which must not take a space from under the caret. @param {HTMLInputElement | HTMLTextAreaElement} box @param {Binding} binding */
export function connectTyping(box, binding) {
	const squash = (/** @type {string} */ text) => text.replace(/\s+/g, '');
	box.addEventListener('input', () => (binding.value = box.value));
	binding.watch(value => {
		if (box.value !== value && !(box === document.activeElement && squash(box.value) === squash(value)))
			box.value = value;
	});
}

/** @param {HTMLTextAreaElement} box */
function toggleItalics(box) {
	const [, before, words, after] =
		/^(\s*)(.*?)(\s*)$/s.exec(box.value.slice(box.selectionStart, box.selectionEnd)) ?? [];
	if (!words) return;
	const changed = /^\*.*\*$/s.test(words) ? words.slice(1, -1) : `*${words}*`;
	box.setRangeText(before + changed + after, box.selectionStart, box.selectionEnd, 'select');
	box.dispatchEvent(new Event('input'));
}

/** @param {Key} key @param {KeyboardEvent} event */
function onKey(key, event) {
	if (event.key === 'Enter' && !event.isComposing && ONE_LINE.includes(key.name)) event.preventDefault();
	if (event.key === 'i' && (event.ctrlKey || event.metaKey)) {
		event.preventDefault();
		toggleItalics(/** @type {HTMLTextAreaElement} */ (event.target));
	}
}

/** As exhibit/translations.c has it. @param {Key} key @param {string} first @param {string[]} others */
function suitsAll(key, first, others) {
	if (key.name === 'credit') return Boolean(first) && !others.some(Boolean);
	if (key.name === 'date') return /^(ca?\.?)?\P{L}+$/u.test(first);
	return key.mayName === 'picture' && /^\d+$/.test(first);
}

/** Marks the box while visitors would get another language's words. @param {Form} form @param {Key} key @param {string} language @param {HTMLTextAreaElement} box */
function showGap(form, key, language, box) {
	const code = language || outline.value.languages[0];
	const all = ['', ...outline.value.languages.slice(1)].map(other => ({
		other,
		binding: form.bind(key.name, other),
	}));
	const isLabel = form.section.value.node.type === 'labels';
	const update = () => {
		const { defaults, files } = form.section.value;
		const sharesFile = language && files[key.name]?.[''];
		const [first, ...others] = all.map(({ binding }) => binding.value);
		const shared = language && suitsAll(key, first, others) ? first : undefined;
		const usual = sharesFile ? `Same ${key.mayName}` : (shared ?? defaults[key.name]?.[language]);
		const written =
			!shared && all.some(({ other, binding }) => binding.value && !files[key.name]?.[other]);
		const isGap =
			!form.bind(key.name, language).value &&
			(isLabel ? !hasBuiltInLabels(code) && !key.forStaff : written && (language !== '' || !usual));
		box.classList.toggle('gap', isGap);
		box.placeholder = isGap ? `Missing in ${languageName(code)}` : (usual ?? '');
	};
	all.forEach(({ binding }) => binding.watch(update));
	form.section.watch(update, form.lifetime);
}

/** @param {Form} form @param {Key} key @param {string} language @param {string} label */
function growingBox(form, key, language, label) {
	const binding = form.bind(key.name, language);
	const box = h('textarea', {
		rows: PARAGRAPHS.includes(key.name) ? 3 : 1,
		'aria-label': label,
		...languageAttributes(language || outline.value.languages[0]),
		onkeydown: event => onKey(key, event),
	});
	// An unseen copy of the words gives the box its height, with no measuring.
	const frame = h('div', { class: 'growing', lang: box.lang || undefined }, box);
	connectTyping(box, binding);
	showGap(form, key, language, box);
	binding.watch(() => (frame.dataset.copy = box.value || box.placeholder));
	return frame;
}

/** @param {Form} form @param {Key} key @param {string} language @param {string} label */
export function textControl(form, key, language, label) {
	const frame = growingBox(form, key, language, label);
	const kind = key.mayName;
	if (!kind) return frame;

	const binding = form.bind(key.name, language);
	const choose = async () => (binding.value = (await chooseFile(kind, label)) ?? binding.value);
	const offer =
		kind === 'picture'
			? iconButton('picture', `Use a picture for ${label}`, choose)
			: button('Use a file…', choose, { kind: 'quiet' });
	const words = h('div', { class: `or-file ${kind}` }, frame, offer);
	const chip = fileChip(form, key.name, language, kind, label);
	const element = h('div', {}, words);
	const update = () => {
		const namesFile = binding.value !== '' && Boolean(form.section.value.files[key.name]?.[language]);
		const wanted = namesFile && !frame.contains(document.activeElement) ? chip : words;
		const hadFocus = element.contains(document.activeElement);
		offer.hidden = binding.value !== '' && offer !== document.activeElement;
		if (wanted.parentNode === element) return;
		fill(element, wanted);
		if (hadFocus) /** @type {HTMLElement} */ (wanted.querySelector('textarea, button')).focus();
	};
	binding.watch(update);
	form.section.watch(update, form.lifetime);
	return element;
}
