// Where the curator is. The address says the same, so Back, Forward and a reload all work.

import { Observable } from '../observable.js';

/** @typedef {{section: string, key?: string, language?: string}} Selection */

export const EDITOR = 'edit';

/** The name of the view that shows. */
export const view = new Observable(EDITOR);

/** With a `key`, the form gives that field the focus. */
export const selection = new Observable(/** @type {Selection} */ ({ section: 'exhibit' }));

/** The field that last had the focus, so that the preview can show what it changes. */
export const focusedField = new Observable({ section: '', key: '' });

/** The code of the language that is being typed or previewed. */
export const language = new Observable('');

/** @param {Selection} selected */
export function addressOf({ section, key }) {
	const path = section.split('/').map(encodeURIComponent).join('/');
	return `#/${EDITOR}/${path}${key ? `?${new URLSearchParams({ key })}` : ''}`;
}

/**
 * Opens a section in the editor. With `replace`, it takes the last one's place in the browser's history.
 * @param {string} section @param {{key?: string, language?: string, replace?: boolean}} [options]
 */
export function select(section, { key, language, replace = false } = {}) {
	const address = addressOf({ section, key });
	if (address !== location.hash) history[replace ? 'replaceState' : 'pushState'](null, '', address);
	selection.value = { section, key, language };
	view.value = EDITOR;
}

/**
 * Call it before a change, and its result afterwards with the section to show. That does nothing if
 * the curator has gone elsewhere meanwhile.
 */
export function selectAfterwards() {
	const here = () => `${view.value}/${selection.value.section}`;
	const before = here();
	return (/** @type {string | undefined} */ section) => {
		if (section && section !== selection.value.section && here() === before)
			select(section, { replace: true });
	};
}

/** @param {string} text */
function decode(text) {
	try {
		return decodeURIComponent(text);
	} catch {
		return text;
	}
}

export function followAddress() {
	const read = () => {
		const [path, query] = location.hash.slice(2).split('?');
		const [name, ...parts] = path.split('/').map(decode);
		if (parts.length)
			selection.value = {
				section: parts.join('/'),
				key: new URLSearchParams(query).get('key') ?? undefined,
			};
		view.value = name || EDITOR;
	};
	addEventListener('hashchange', read);
	read();
}
