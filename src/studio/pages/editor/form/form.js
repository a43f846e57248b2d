// The pane that edits the selection. Values change in place; the form is built again only when it
// needs other fields.

import { fill, h } from '../../dom.js';
import { Observable } from '../../observable.js';
import { focusedField, nodeAt, outline, selection, watchSection } from '../../store.js';
import { notice, succession } from '../../widgets.js';
import { settingsPageOf } from '../settings-pages.js';
import { Form } from './binding.js';
import { unknownKeys } from './extras.js';
import { groupsOf } from './groups.js';
import { heading, trail } from './heading.js';
import { columnChoices, languageBar, showLanguage, shownLanguages } from './language-bar.js';

/** @import { Section } from '../../draft' */

/** With no key, it is the first gap in that language. @param {HTMLElement} body @param {{key?: string, language?: string}} wanted */
function focusField(body, { key, language }) {
	const within = key ? body.querySelector(`[data-key="${CSS.escape(key)}"]`) : body;
	const column = `[data-language="${CSS.escape(language || outline.value.languages[0])}"]`;
	const choices = key
		? [`${column} :is(textarea, button)`, ':checked', 'textarea, select, input, button']
		: [`${column} .gap`];
	const target = choices.map(selector => within?.querySelector(selector)).find(Boolean);
	if (!(target instanceof HTMLElement)) return;
	target.closest('details')?.setAttribute('open', '');
	target.closest('[data-key]')?.removeAttribute('hidden');
	target.focus({ preventScroll: true });
	target.closest('[data-key]')?.scrollIntoView({ block: 'nearest' });
}

/** @param {HTMLElement} body */
function fieldInFocus(body) {
	const active = body.contains(document.activeElement) ? document.activeElement : null;
	const read = (/** @type {string} */ name) =>
		active?.closest(`[${name}]`)?.getAttribute(name) ?? undefined;
	return active && { key: read('data-key'), language: read('data-language') };
}

class Pane {
	body = h('div', { class: 'form-body' });
	scroller = h('div', { class: 'form-scroller' }, this.body);
	/** @type {Observable<Section> | undefined} */
	#section;
	#name = '';
	#shape = '';
	/** @type {{key?: string, language?: string} | undefined} */
	#wantedFocus;
	#nextReading;
	#nextForm;

	/** @param {AbortSignal} lifetime */
	constructor(lifetime) {
		this.#nextReading = succession(lifetime);
		this.#nextForm = succession(lifetime);
		this.body.addEventListener('focusin', () => {
			const key = fieldInFocus(this.body)?.key;
			if (key) focusedField.value = { section: this.#name, key };
		});
		selection.watch(selected => this.#open(selected), lifetime);
		for (const source of [outline, columnChoices]) source.watch(() => this.#update(), lifetime);
	}

	focus() {
		this.#wantedFocus ??= {};
		this.#update();
	}

	/** @param {import('../../store.js').Selection} selected */
	#open({ section: name, key, language }) {
		if (name !== this.#name) {
			this.#name = name;
			this.#section = undefined;
			this.#shape = '';
			this.body.ariaBusy = 'true';
			watchSection(name, section => this.#take(section), this.#nextReading());
		}
		this.#wantedFocus = undefined;
		if (language) showLanguage(language);
		this.#wantedFocus = key || language ? { key, language } : undefined;
		this.#update();
	}

	/** @param {Section} section */
	#take(section) {
		if (this.#section) this.#section.value = section;
		else this.#section = new Observable(section);
		this.#update();
	}

	#showMissing() {
		this.#nextForm();
		this.#shape = '';
		this.body.ariaBusy = null;
		fill(
			this.body,
			h('h1', { tabindex: -1 }, 'Not here any more'),
			notice('advice', `“${this.#name}” has been renamed or deleted. Choose something in the outline.`),
		);
	}

	/** @param {Observable<Section>} section */
	#build(section) {
		const page = settingsPageOf(selection.value);
		const place = `${this.#name} ${page?.title}`;
		const isNew = this.body.dataset.place !== place;
		const focused = fieldInFocus(this.body);
		const form = new Form(section, shownLanguages(), this.#nextForm());
		const { problem } = outline.value;
		this.#wantedFocus ??= focused ? (isNew ? {} : focused) : undefined;
		fill(
			this.body,
			heading(section.value.node, page, form.lifetime),
			problem && notice('error', problem),
			groupsOf(form, page),
		);
		this.body.dataset.place = place;
		this.body.ariaBusy = null;
		if (isNew) this.scroller.scrollTop = 0;
	}

	#update() {
		if (!nodeAt(this.#name)) return this.#showMissing();
		if (!this.#section) return;
		const section = this.#section.value;
		const { languages, problem } = outline.value;
		const shape = JSON.stringify([
			section.keys,
			section.kind,
			section.node.path,
			unknownKeys(section),
			settingsPageOf(selection.value),
			languages,
			shownLanguages(),
			problem,
		]);
		if (shape !== this.#shape) {
			this.#shape = shape;
			this.#build(this.#section);
		}
		if (!this.#wantedFocus) return;
		const wanted = this.#wantedFocus;
		this.#wantedFocus = undefined;
		this.body.querySelector('h1')?.focus({ preventScroll: true });
		if (wanted.key || wanted.language) focusField(this.body, wanted);
	}
}

/** `first` and `last` stand at the ends of its bar. @param {HTMLElement} first @param {HTMLElement} last @param {AbortSignal} lifetime */
export function formPane(first, last, lifetime) {
	const pane = new Pane(lifetime);
	const element = h(
		'div',
		{ class: 'form-pane' },
		h('div', { class: 'form-bar' }, first, trail(lifetime), last),
		languageBar(lifetime),
		pane.scroller,
	);
	return { element, focus: () => pane.focus() };
}
