// One key: its name, a control for each language, its help, and whatever is wrong with it.

import { fill, h, setAttributes, uniqueId } from '../../dom.js';
import { findings, language as typedLanguage, outline, saving } from '../../store.js';
import { notice } from '../../widgets.js';
import { findingText, untranslated } from '../finding-words.js';
import { humanise, keyHelp, keyLabel, languageName } from '../words.js';
import { control } from './controls.js';
import { refusalNotice } from './refusal.js';

/** @import { Child } from '../../dom.js' */
/** @import { Finding, Key } from '../../draft' */
/** @import { Form } from './binding.js' */

/** @param {Form} form @param {Key} key @param {string} label @param {string} code */
function column(form, key, label, code) {
	const [first, ...others] = outline.value.languages;
	const language = code === first ? '' : code;
	const name = key.kind === 'font' && !language ? 'All languages' : languageName(code);
	return h(
		'div',
		{ class: 'column', 'data-language': code, onfocusin: () => (typedLanguage.value = code) },
		others.length > 0 && h('span', { class: 'language-tag', 'aria-hidden': true }, name),
		control(form, key, language, others.length ? `${label}, ${name}` : label),
	);
}

/** @param {Key} key */
function helpText(key) {
	const usual = [key.kind === 'colour' ? '' : humanise(key.default ?? ''), key.defaultNote]
		.filter(Boolean)
		.join(', ');
	const showsItself = key.kind === 'text' || (key.kind === 'string' && key.refersTo);
	return `${keyHelp(key)}.${usual && !showsItself ? ` Usually ${usual[0].toLowerCase()}${usual.slice(1)}.` : ''}`;
}

/** @param {HTMLElement} within */
function focusControl(within) {
	/** @type {HTMLElement | null} */ (
		within.querySelector('textarea, select, input:not([type]), :checked')
	)?.focus();
}

/** @param {Finding} finding */
export function findingNotice(finding) {
	return notice(finding.severity, findingText(finding));
}

/** The findings and refusals of one key, which also mark the controls within `element`. @param {Form} form @param {string} key @param {HTMLElement} element */
export function troubles(form, key, element) {
	const list = h('div', { class: 'troubles', id: uniqueId(), 'aria-live': 'polite' });
	/** @param {{section?: string, key?: string}} one */
	const isHere = one => one.section === form.name && one.key === key;
	let shown = '[[],[]]';
	const update = () => {
		const found = findings.value.filter(one => isHere(one) && !untranslated(one));
		const held = saving.value.held.filter(isHere);
		const now = JSON.stringify([found, held.map(one => [one.language, one.theirs, one.reason])]);
		if (now === shown) return;
		shown = now;
		if (list.contains(document.activeElement)) focusControl(element);
		fill(list, held.map(refusalNotice), found.map(findingNotice));
		const wrong = [...held, ...found.filter(one => one.severity === 'error')].map(
			one => one.language || outline.value.languages[0],
		);
		for (const box of element.querySelectorAll('textarea, select, input:not([type])')) {
			const code = box.closest('[data-language]')?.getAttribute('data-language');
			setAttributes(box, {
				'aria-invalid': (code ? wrong.includes(code) : wrong.length > 0) || undefined,
			});
		}
	};
	findings.watch(update, form.lifetime);
	saving.watch(update, form.lifetime);
	return list;
}

/** @param {Form} form @param {Key} key @param {{label?: string, help?: string, beside?: Child}} [options] `beside` follows the label. */
export function field(form, key, { label = keyLabel(key.name), help = helpText(key), beside } = {}) {
	const body = key.takesLanguage
		? h(
				'div',
				{ class: 'columns' },
				form.languages.map(code => column(form, key, label, code)),
			)
		: control(form, key, '', label);
	const note = help ? h('p', { class: 'help', id: uniqueId() }, help) : undefined;
	const element = h(
		'div',
		{ class: `key ${key.takesLanguage ? '' : 'single'} kind-${key.kind}`, 'data-key': key.name },
		h(
			'div',
			{ class: 'key-name' },
			h(
				'div',
				{ class: 'row' },
				h('span', { class: 'grow', onclick: () => focusControl(element) }, label),
				beside,
			),
			note,
		),
		body,
	);
	const list = element.appendChild(troubles(form, key.name, element));
	for (const box of element.querySelectorAll(
		'textarea, select, input:not([type=radio]), [role=radiogroup]',
	))
		box.setAttribute('aria-describedby', `${note?.id ?? ''} ${list.id}`.trim());
	return element;
}

/** Null if it would be empty. @param {string} title @param {...Child} children */
export function group(title, ...children) {
	if (!children.flat().some(Boolean)) return null;
	return h('section', { class: 'group' }, h('h2', {}, title), ...children);
}

/** Keys that are seldom wanted, folded away unless one is in use. @param {Form} form @param {string} title @param {Key[]} keys */
export function foldedGroup(form, title, keys) {
	const isUsed = (/** @type {Key} */ { name }) =>
		(name in form.section.value.values && name !== 'format') ||
		findings.value.some(one => one.section === form.name && one.key === name);
	return keys.length
		? h(
				'details',
				{ class: 'group', open: keys.some(isUsed) },
				h('summary', {}, h('h2', {}, title)),
				keys.map(key => field(form, key)),
			)
		: null;
}
