// The editor's three panes: the outline, the form and the preview.

import { fill, h } from '../dom.js';
import { Observable } from '../observable.js';
import { remembered } from '../remembered.js';
import { slots } from '../slots.js';
import { outline } from '../store.js';
import { attempt, button, succession } from '../widgets.js';
import { formPane } from './form/form.js';
import { outlinePane } from './outline/outline.js';

const previewShown = remembered('preview-shown', true, kept => typeof kept === 'boolean');
const welcomeSkipped = new Observable(false);

/** @param {AbortSignal} lifetime */
function previewPane(lifetime) {
	const pane = h('section', { class: 'preview-pane dark', 'aria-label': 'Preview' });
	const renew = succession(lifetime);
	const mount = () =>
		previewShown.watch(shown => {
			const showing = renew();
			pane.hidden = !shown || !slots.preview;
			fill(pane);
			if (shown) attempt(() => slots.preview?.(pane, showing));
		}, lifetime);
	return { pane, mount };
}

/** @param {AbortSignal} lifetime */
function previewSwitch(lifetime) {
	const element = button('Preview', () => (previewShown.value = !previewShown.value), {
		icon: 'screen',
		kind: 'quiet',
	});
	element.classList.add('preview-switch');
	previewShown.watch(shown => {
		element.ariaExpanded = String(shown);
		element.title = shown ? 'Hide the preview, for more room to write' : 'Show the preview';
	}, lifetime);
	return element;
}

/** On a narrow screen the outline slides over the form. @param {HTMLElement} editor */
function outlineDrawer(editor) {
	/** @param {boolean} open */
	const set = open => {
		editor.classList.toggle('drawer-open', open);
		opener.ariaExpanded = String(open);
		if (open) /** @type {HTMLElement | null} */ (editor.querySelector('[role=tree]'))?.focus();
	};
	const opener = button('Outline', () => set(opener.ariaExpanded !== 'true'), { icon: 'list' });
	opener.classList.add('drawer-opener');
	editor.addEventListener('keydown', event => {
		if (event.key !== 'Escape' || opener.ariaExpanded !== 'true') return;
		set(false);
		opener.focus();
	});
	set(false);
	return { opener, close: () => set(false) };
}

/** @param {HTMLElement} host @param {AbortSignal} lifetime */
function showPanes(host, lifetime) {
	const editor = h('div', { class: 'editor' });
	const drawer = outlineDrawer(editor);
	const form = formPane(drawer.opener, previewSwitch(lifetime), lifetime);
	const preview = previewPane(lifetime);
	const onChoose = (/** @type {boolean} */ takeFocus) => {
		drawer.close();
		if (takeFocus) form.focus();
	};
	form.element.addEventListener('focusin', event => event.target !== drawer.opener && drawer.close());
	editor.append(
		outlinePane(onChoose, lifetime),
		h('div', { class: 'scrim', onclick: drawer.close }),
		form.element,
		preview.pane,
	);
	fill(host, editor);
	preview.mount();
}

/** @param {HTMLElement} host @param {AbortSignal} lifetime */
export function showEditor(host, lifetime) {
	const renew = succession(lifetime);
	/** @type {boolean | undefined} */
	let welcoming;
	const update = () => {
		const { exhibit, problem } = outline.value;
		const isEmpty = !exhibit.children?.length && !problem;
		const welcome = isEmpty && !welcomeSkipped.value ? slots.welcome : undefined;
		if (welcoming === Boolean(welcome)) return;
		welcoming = Boolean(welcome);
		fill(host);
		if (welcome) attempt(() => welcome(host, renew(), () => (welcomeSkipped.value = true)));
		else showPanes(host, renew());
	};
	outline.watch(update, lifetime);
	welcomeSkipped.watch(update, lifetime);
}
