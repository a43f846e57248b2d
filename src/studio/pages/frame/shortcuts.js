import { h } from '../dom.js';
import { openDialog } from '../widgets.js';

const SHORTCUTS = [
	['Ctrl+Z, Ctrl+Y', 'Undo and redo. On a Mac, ⌘Z and ⇧⌘Z'],
	['Ctrl+I', 'Italics, in a text'],
	['↑ ↓ ← →', 'Move about the outline, and open or close its parts'],
	['Enter', 'Go from the outline to the form'],
	['Alt+↑, Alt+↓', 'Move the chosen thing earlier or later'],
	['F2, Delete', 'Rename it, or delete it'],
	['Shift+F10', 'Open its menu'],
];

export function showShortcuts() {
	const rows = SHORTCUTS.map(([keys, effect]) =>
		h('tr', {}, h('th', { scope: 'row' }, keys), h('td', {}, effect)),
	);
	openDialog({ title: 'Keyboard shortcuts', body: h('table', { class: 'table' }, h('tbody', {}, rows)) });
}
