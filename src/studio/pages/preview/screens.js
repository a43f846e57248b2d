// The screen that the preview stands for, and the dialog that chooses it.

import { get } from '../api.js';
import { h } from '../dom.js';
import { Observable } from '../observable.js';
import { button, labelled, openDialog, segmented } from '../widgets.js';
import { remembered } from '../remembered.js';

/** @typedef {Required<import('../draft').Screen>} Screen */

const SIDE = { min: 64, max: 8192 };
const DIAGONAL = { min: 1, max: 500 };

const PRESETS = [
	{ name: 'Raspberry Pi Touch Display', width: 800, height: 480, diagonal: 7 },
	{ name: 'Raspberry Pi Touch Display 2', width: 1280, height: 720, diagonal: 7 },
	{ name: 'Small panel', width: 1280, height: 800, diagonal: 10.1 },
	{ name: 'Older square monitor', width: 1280, height: 1024, diagonal: 19 },
	{ name: 'Small monitor', width: 1920, height: 1080, diagonal: 15.6 },
	{ name: 'Desk monitor', width: 1920, height: 1080, diagonal: 21.5 },
	{ name: 'Large monitor', width: 1920, height: 1080, diagonal: 32 },
	{ name: 'Wall screen', width: 1920, height: 1080, diagonal: 55 },
	{ name: 'Wall screen in 4K', width: 3840, height: 2160, diagonal: 55 },
];

/** @param {number} number @param {{min: number, max: number}} range */
function isWithin(number, { min, max }) {
	return Number.isFinite(number) && number >= min && number <= max;
}

/** @param {Screen} screen */
function isScreen({ width, height, diagonal }) {
	return (
		[width, height].every(side => Number.isInteger(side) && isWithin(side, SIDE)) &&
		isWithin(diagonal, DIAGONAL)
	);
}

const chosenScreen = remembered('screen', /** @type {Screen | undefined} */ (undefined), isScreen);

export const screen = new Observable(
	chosenScreen.value ?? { width: 1920, height: 1080, diagonal: 21.5, table: false },
);

/** @param {Screen} chosen */
function choose(chosen) {
	screen.value = chosenScreen.value = chosen;
}

/** Until the curator chooses another, the screen is that of the kiosk beside the studio, if there is one. */
export async function adoptKiosksScreen() {
	const { status } = await get('/api/kiosk').catch(() => ({}));
	if (!status || !isScreen(status)) return;
	const { width, height, table } = status;
	const diagonal = Math.round(10 * status.diagonal) / 10;
	PRESETS.unshift({
		name: 'This kiosk',
		width: Math.max(width, height),
		height: Math.min(width, height),
		diagonal,
	});
	screen.value = chosenScreen.value ?? { width, height, diagonal, table };
}

/** @param {{width: number, height: number, diagonal: number}} screen */
export function describeScreen({ width, height, diagonal }) {
	return `${width} × ${height}, ${diagonal}″`;
}

/** @param {Screen} screen */
export function screenOrder({ width, height, diagonal, table }) {
	return `screen ${width}x${height} ${diagonal} ${table ? 'table' : 'wall'}`;
}

export function turnScreen() {
	choose({ ...screen.value, width: screen.value.height, height: screen.value.width });
}

export function chooseScreen() {
	const now = screen.value;
	const width = h('input', { type: 'number', ...SIDE, value: now.width });
	const height = h('input', { type: 'number', ...SIDE, value: now.height });
	const diagonal = h('input', { type: 'number', ...DIAGONAL, step: 'any', value: now.diagonal });
	const read = () => ({
		width: width.valueAsNumber,
		height: height.valueAsNumber,
		diagonal: diagonal.valueAsNumber,
	});
	let table = now.table;

	const presets = h(
		'select',
		{ onchange: () => takePreset(PRESETS[presets.selectedIndex]) },
		PRESETS.map(preset => h('option', {}, `${preset.name}: ${describeScreen(preset)}`)),
		h('option', {}, 'Another size'),
	);
	/** @param {(typeof PRESETS)[number] | undefined} preset */
	const takePreset = preset => {
		if (!preset) return;
		const sides =
			read().height > read().width ? [preset.height, preset.width] : [preset.width, preset.height];
		[width.valueAsNumber, height.valueAsNumber, diagonal.valueAsNumber] = [
			sides[0],
			sides[1],
			preset.diagonal,
		];
	};
	const namePreset = () => {
		const typed = read();
		const [short, long] = [typed.width, typed.height].sort((a, b) => a - b);
		const found = PRESETS.findIndex(
			one => one.width === long && one.height === short && one.diagonal === typed.diagonal,
		);
		presets.selectedIndex = found < 0 ? PRESETS.length : found;
	};
	const use = () => {
		const chosen = { ...read(), table };
		if (!isScreen(chosen))
			throw new Error(
				`Each side is a whole number of pixels from ${SIDE.min} to ${SIDE.max}, and the diagonal is from ${DIAGONAL.min} to ${DIAGONAL.max} inches.`,
			);
		choose(chosen);
		dialog.close();
	};
	const mountings = [
		{ value: 'wall', label: 'Upright or tilted' },
		{ value: 'table', label: 'Flat, as a table' },
	];

	namePreset();
	const dialog = openDialog({
		title: 'The kiosk’s screen',
		submits: true,
		body: [
			h(
				'p',
				{ class: 'muted' },
				'Words and buttons are sized in millimetres, so they depend on the screen. The checks use it too.',
			),
			labelled('Screen', presets),
			h(
				'div',
				{ class: 'preview-sizes', oninput: namePreset },
				labelled('Width, pixels', width),
				labelled('Height, pixels', height),
				labelled('Diagonal, inches', diagonal),
			),
			segmented(
				'How it stands',
				mountings,
				table ? 'table' : 'wall',
				value => (table = value === 'table'),
			),
		],
		actions: [
			button('Cancel', () => dialog.close()),
			button('Use this screen', use, { kind: 'primary' }),
		],
	});
}
