// Controls that every part of the studio shares. Their looks are in styles/widgets.css.

import { h, uniqueId } from './dom.js';
import { icon } from './icons.js';

/** @typedef {import('./dom.js').Child} Child */
/** @typedef {(event: MouseEvent) => unknown} Action */

/** Runs a curator's action, and tells them if it fails. @param {() => unknown} action */
export async function attempt(action) {
	try {
		await action();
	} catch (error) {
		showError(error);
	}
}

/**
 * While a promise that `action` returns is pending, further presses do nothing.
 * @param {string} label @param {Action} action
 * @param {{icon?: string, kind?: 'primary' | 'quiet' | 'danger'}} [options]
 */
export function button(label, action, options = {}) {
	const element = h(
		'button',
		{ type: 'button', class: `button ${options.kind ?? ''}` },
		options.icon && icon(options.icon),
		label && h('span', {}, label),
	);
	element.addEventListener('click', async event => {
		if (element.ariaBusy) return;
		element.ariaBusy = 'true';
		await attempt(() => action(event));
		element.ariaBusy = null;
	});
	return element;
}

/** @param {string} name @param {string} label @param {Action} action */
export function iconButton(name, label, action) {
	const element = button('', action, { icon: name, kind: 'quiet' });
	element.classList.add('round');
	element.ariaLabel = element.title = label;
	return element;
}

/** A control under its label. @param {string} label @param {HTMLElement} control @param {string} [help] */
export function labelled(label, control, help) {
	const note = help ? h('p', { class: 'help', id: uniqueId() }, help) : null;
	control.id ||= uniqueId();
	if (note) control.setAttribute('aria-describedby', note.id);
	return h('div', { class: 'field' }, h('label', { for: control.id }, label), control, note);
}

/**
 * A row of radio buttons, drawn as one control.
 * @param {string} label @param {{value: string, label: string}[]} choices @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function segmented(label, choices, chosen, onChange) {
	const name = uniqueId();
	return h(
		'div',
		{ class: 'segmented', role: 'radiogroup', 'aria-label': label },
		choices.map(({ value, label: words }) =>
			h(
				'label',
				{},
				h('input', {
					type: 'radio',
					name,
					value,
					checked: value === chosen,
					onchange: () => onChange(value),
				}),
				h('span', { dir: 'auto' }, words),
			),
		),
	);
}

/** @param {'error' | 'advice' | 'good'} severity @param {...Child} children */
export function notice(severity, ...children) {
	return h(
		'div',
		{ class: `notice ${severity}` },
		icon(severity === 'good' ? 'check' : severity),
		h('div', {}, ...children),
	);
}

/**
 * Opens a modal dialog. Escape and its cross close it, as does `close()`; it then fires `close`
 * and removes itself. With `submits`, Enter in a field presses the last of `actions`.
 * @param {{title: string, body: Child, actions?: HTMLButtonElement[], wide?: boolean, submits?: boolean}} options
 */
export function openDialog({ title, body, actions = [], wide = false, submits = false }) {
	const heading = h('h2', { id: uniqueId(), dir: 'auto' }, title);
	/** @type {HTMLDialogElement} */
	const dialog = h(
		'dialog',
		{ class: wide && 'wide', 'aria-labelledby': heading.id, onclose: () => dialog.remove() },
		heading,
		h('div', { class: 'dialog-body' }, body),
		actions.length > 0 && h('div', { class: 'dialog-actions' }, actions),
		iconButton('close', 'Close', () => dialog.close()),
	);
	dialog.addEventListener('keydown', event => {
		if (
			submits &&
			event.key === 'Enter' &&
			!event.isComposing &&
			event.target instanceof HTMLInputElement
		) {
			event.preventDefault();
			actions.at(-1)?.click();
		}
	});
	document.body.append(dialog);
	dialog.showModal();
	return dialog;
}

/**
 * Resolves to whether the curator agreed.
 * @param {{title: string, body: Child, agree: string, danger?: boolean}} options
 * @returns {Promise<boolean>}
 */
export function ask({ title, body, agree, danger = false }) {
	const dialog = openDialog({
		title,
		body,
		actions: [
			button('Cancel', () => dialog.close()),
			button(agree, () => dialog.close('yes'), { kind: danger ? 'danger' : 'primary' }),
		],
	});
	return new Promise(resolve =>
		dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes')),
	);
}

/** @typedef {{label: string, icon?: string, run: () => unknown, danger?: boolean, disabled?: boolean}} MenuItem */

/** @param {HTMLElement} menu @param {HTMLElement} opener */
function placeMenu(menu, opener) {
	const GAP = 6;
	const from = opener.getBoundingClientRect();
	const fitsBelow = from.bottom + menu.offsetHeight + 2 * GAP <= innerHeight;
	menu.style.left = `${Math.max(GAP, Math.min(from.left, innerWidth - menu.offsetWidth - GAP))}px`;
	menu.style.top = `${fitsBelow ? from.bottom + GAP : Math.max(GAP, from.top - menu.offsetHeight - GAP)}px`;
}

/**
 * Opens a menu by `anchor`. `opener` has the focus again afterwards.
 * @param {HTMLElement} opener @param {MenuItem[]} items
 */
export function openMenu(opener, items, anchor = opener) {
	const close = () => {
		menu.close();
		menu.remove();
	};
	const entries = items.map(item =>
		h(
			'button',
			{
				type: 'button',
				role: 'menuitem',
				class: item.danger && 'danger',
				disabled: item.disabled,
				onclick: () => {
					close();
					attempt(item.run);
				},
			},
			item.icon && icon(item.icon),
			item.label,
		),
	);
	const name = opener.ariaLabel ?? opener.textContent;
	/** @type {HTMLDialogElement} */
	const menu = h(
		'dialog',
		{ class: 'menu', 'aria-label': name, onclose: close },
		h('div', { role: 'menu', 'aria-label': name }, entries),
	);
	menu.addEventListener('click', event => event.target === menu && close());
	menu.addEventListener('keydown', event => {
		const usable = entries.filter(entry => !entry.disabled);
		const at = usable.findIndex(entry => entry === document.activeElement);
		const to = { ArrowDown: (at + 1) % usable.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
		if (to !== undefined) {
			event.preventDefault();
			usable.at(to)?.focus();
		}
	});
	opener.focus();
	document.body.append(menu);
	menu.showModal();
	placeMenu(menu, anchor);
}

/** Makes `opener` open a menu. @param {HTMLButtonElement} opener @param {() => MenuItem[]} items */
export function withMenu(opener, items) {
	opener.ariaHasPopup = 'menu';
	opener.addEventListener('click', () => openMenu(opener, items()));
	return opener;
}

const toasts = h('div', { class: 'toasts', role: 'status' });
const spoken = h('div', { class: 'unseen', role: 'status' });
document.body.append(toasts, spoken);

/** Tells only screen readers. @param {string} message */
export function announce(message) {
	spoken.textContent = message;
}

/**
 * A passing message, in place of the last. An error stays until it is closed or replaced.
 * @param {string} message @param {{error?: boolean, action?: {label: string, run: () => unknown}}} [options]
 */
export function toast(message, { error = false, action } = {}) {
	/** @type {HTMLElement} */
	const element = h(
		'div',
		{ class: `toast ${error ? 'error' : ''}` },
		icon(error ? 'error' : 'check'),
		h('span', { dir: 'auto' }, message),
		action &&
			button(action.label, () => {
				element.remove();
				return action.run();
			}),
		iconButton('close', 'Dismiss', () => element.remove()),
	);
	toasts.replaceChildren(element);
	if (!error) setTimeout(() => element.remove(), 10_000);
}

/** Shows a failure in the open dialog, which would hide a toast, or else in a toast. @param {unknown} error */
export function showError(error) {
	if (error instanceof DOMException && error.name === 'AbortError') return;
	const message = error instanceof Error ? error.message : String(error);
	const body = [...document.querySelectorAll('dialog[open] .dialog-body')].at(-1);
	if (!body) return toast(message, { error: true });
	body.querySelector(':scope > [role=alert]')?.remove();
	const alert = body.appendChild(h('div', { role: 'alert' }, notice('error', message)));
	alert.scrollIntoView({ block: 'nearest' });
}

/** Aborts when the dialog closes. @param {HTMLDialogElement} dialog */
export function lifetimeOf(dialog) {
	const open = new AbortController();
	dialog.addEventListener('close', () => open.abort());
	return open.signal;
}

/**
 * For a part of the page that is built again and again: each call of the result ends the last
 * one's lifetime, and starts another within `outer`.
 * @param {AbortSignal} outer
 */
export function succession(outer) {
	let current = new AbortController();
	outer.addEventListener('abort', () => current.abort());
	return () => {
		current.abort();
		current = new AbortController();
		return outer.aborted ? outer : current.signal;
	};
}
