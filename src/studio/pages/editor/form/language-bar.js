// Which languages have a column, how many gaps each has, and the way to the next.

import { fill, h, plural } from '../../dom.js';
import { Observable } from '../../observable.js';
import { allNodes, outline, schema, select, selection } from '../../store.js';
import { button } from '../../widgets.js';
import { languageName } from '../words.js';

const USUAL_COLUMNS = 3;

/** Languages that the kiosk gives another's labels. @type {Record<string, string>} */
const KINDRED = { no: 'nb', nn: 'nb', yue: 'zh', cmn: 'zh' };

/** The curator's own choices, by language. */
export const columnChoices = new Observable(/** @type {Record<string, boolean>} */ ({}));

export function shownLanguages() {
	const all = outline.value.languages;
	const shown = all.filter((code, i) => columnChoices.value[code] ?? i < USUAL_COLUMNS);
	return shown.length ? shown : all.slice(0, 1);
}

/** @param {string} code @param {boolean} shown */
export function showLanguage(code, shown = true) {
	if (shownLanguages().includes(code) !== shown)
		columnChoices.value = { ...columnChoices.value, [code]: shown };
}

/** A regional code has its language's labels. @param {string} code */
export function hasBuiltInLabels(code) {
	const base = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
	return schema.value.languages.some(builtIn => base(builtIn) === (KINDRED[base(code)] ?? base(code)));
}

/** How many parts of the exhibit lack words in it. @param {string} code */
export function gapCount(code) {
	return allNodes().filter(node => node.gaps?.includes(code)).length;
}

/** Goes round the outline, from the selection on. @param {string[]} codes */
export function goToGap(codes) {
	const nodes = allNodes();
	const after = nodes.findIndex(node => node.section === selection.value.section) + 1;
	for (const node of [...nodes.slice(after), ...nodes.slice(0, after)]) {
		const language = codes.find(code => node.gaps?.includes(code));
		if (language) return select(node.section, { language });
	}
}

/** @param {string} code @param {AbortSignal} lifetime */
function chip(code, lifetime) {
	const box = h('input', { type: 'checkbox', onchange: () => showLanguage(code, box.checked) });
	const count = h('span', { class: 'badge advice' });
	columnChoices.watch(() => (box.checked = shownLanguages().includes(code)), lifetime);
	outline.watch(() => {
		const gaps = gapCount(code);
		count.hidden = !gaps;
		count.textContent = plural(gaps, 'gap');
	}, lifetime);
	return h('label', {}, box, languageName(code), count);
}

/** @param {AbortSignal} lifetime */
export function languageBar(lifetime) {
	const bar = h('div', { class: 'language-bar', role: 'group', 'aria-label': 'Languages to show' });
	const next = button('Next gap', () => goToGap(shownLanguages()), { icon: 'right', kind: 'quiet' });
	const update = () => (next.hidden = !shownLanguages().some(gapCount));
	/** @type {Map<string, HTMLElement>} */
	const chips = new Map();
	let listed = '';
	outline.watch(({ languages }) => {
		update();
		if (listed === (listed = languages.join())) return;
		for (const code of languages) if (!chips.has(code)) chips.set(code, chip(code, lifetime));
		bar.hidden = languages.length < 2;
		fill(
			bar,
			languages.map(code => chips.get(code)),
			next,
		);
		columnChoices.value = { ...columnChoices.value };
	}, lifetime);
	columnChoices.watch(update, lifetime);
	return bar;
}
