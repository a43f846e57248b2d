// Ties controls to one section's values, in both directions.

import { Observable } from '../../observable.js';
import { isStale, keysOf, saving, setValue, unsavedValue } from '../../store.js';

/** @import { Key, Section } from '../../draft' */

/** One value. Setting it saves it. */
export class Binding {
	#text = new Observable('');
	#place;
	#lifetime;

	/** @param {Form} form @param {string} key @param {string} language */
	constructor(form, key, language) {
		const place = (this.#place = { section: form.name, key, language });
		const stored = () => form.section.value.values[key]?.[language] ?? '';
		const update = () => {
			const stale = isStale(place, form.section.value.revision);
			this.#text.value = unsavedValue(place) ?? (stale ? this.value : stored());
		};
		this.#lifetime = form.lifetime;
		this.#text.value = stored();
		form.section.watch(update, form.lifetime);
		saving.watch(update, form.lifetime);
	}

	get value() {
		return this.#text.value;
	}

	set value(value) {
		const { section, key, language } = this.#place;
		if (value !== this.value) setValue(section, key, value, language, this.value);
	}

	/** @param {(value: string) => void} watcher */
	watch(watcher) {
		this.#text.watch(watcher, this.#lifetime);
	}

	/** The edit that gives it `value`, for a step of several. @param {string} value */
	edit(value) {
		return { ...this.#place, value, was: this.value };
	}
}

export class Form {
	/** @type {Map<string, Binding>} */
	#bindings = new Map();

	/**
	 * @param {Observable<Section>} section
	 * @param {string[]} languages Those that have a column.
	 * @param {AbortSignal} lifetime
	 */
	constructor(section, languages, lifetime) {
		this.section = section;
		this.name = section.value.node.section;
		this.keys = keysOf(section.value);
		this.languages = languages;
		this.lifetime = lifetime;
	}

	/** @param {string} key */
	bind(key, language = '') {
		const id = `${key}[${language}]`;
		const binding = this.#bindings.get(id) ?? new Binding(this, key, language);
		this.#bindings.set(id, binding);
		return binding;
	}

	/** Those of `names` that the section takes, in that order. @param {string[]} names @returns {Key[]} */
	keysNamed(names) {
		return names.flatMap(name => this.keys.find(key => key.name === name) ?? []);
	}
}
