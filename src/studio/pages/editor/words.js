// What curators call things. A key or a kind that is not listed here goes by its own name.

/** @import { Key, OutlineNode } from '../draft' */

/** @type {Record<string, string>} */
const KEYS = {
	ambience: 'Background sound',
	at: 'Marker',
	attract: 'Shown while nobody is there',
	bins: 'Also belongs in',
	caption: 'Words of the recording',
	colour: 'Colour on the map',
	controls: 'Buttons',
	count: 'How many in a game',
	crop: 'Crop to a square',
	fill: 'Fill the screen',
	format: 'Version of the file',
	fps: 'Frames a second',
	ground: 'Height of the ground',
	guide: 'Faint picture on the board',
	hint: 'Seconds before a hint',
	ink: 'Text on cards',
	accent: 'Highlights',
	jumps: 'Length of the course',
	map: 'Colour map',
	match: 'Pairs with',
	mode: 'How tiles move',
	moves: 'Moves from solved',
	numbers: 'Numbered tiles',
	panel: 'Cards and buttons',
	photo: 'Picture',
	poster: 'Picture in the menu',
	reach: 'Near misses',
	right: 'Right answer',
	size: 'Tiles along a side',
	sound: 'Recording',
	threshold: 'Faintest paint that takes a touch',
	timeout: 'Seconds before starting over',
	turn: 'Turned pieces',
	type: 'Kind',
	why: 'Explanation',
	wrong: 'After a wrong try',
	zoom: 'Zooming',
};

/** Where a key's own line speaks of exhibit.ini. @type {Record<string, string>} */
const HELP = {
	at: 'Across and down, in percent of the picture',
	attract: 'Which activities take turns on the screen, and in what order',
	outline: 'The corners of its shape, in percent of the picture',
	logo: 'Shown with the exhibit’s title',
	panel: 'What visitors read stories on, and press',
	accent: 'What draws the eye, such as the chosen language',
	ink: 'It is made darker or lighter if it would be hard to read',
	colour: 'The colour of its region in the scene’s map',
	match: 'Another picture, such as an animal’s track',
};

/** @type {Record<string, [name: string, description: string]>} */
const KINDS = {
	compare: ['Then and now', 'Pictures of one view, with a line to slide between them'],
	explore: ['Scene to explore', 'Touch a thing to hear its story'],
	film: ['Film', 'A film or a recording, with subtitles'],
	find: ['Hunt', 'Find things from their pictures or clues'],
	gallery: ['Gallery', 'Pictures to browse and zoom into; dates make a timeline'],
	jigsaw: ['Jigsaw', 'Piece the picture together'],
	page: ['Page', 'An introduction, a story or the credits'],
	pairs: ['Pairs', 'Turn over cards to find those that match'],
	puzzle: ['Sliding puzzle', 'Slide the tiles back into place'],
	quiz: ['Quiz', 'Questions and polls, in words or pictures'],
	runner: ['Runner', 'Tap to jump, and catch the prizes'],
	sort: ['Sorting game', 'Put each thing where it belongs'],
};

/** @type {Record<string, [name: string, icon: string]>} */
const TYPES = {
	exhibit: ['Exhibit', 'home'],
	labels: ['Exhibit', 'labels'],
	menu: ['Sub-menu', 'menu'],
	object: ['Object', 'picture'],
	place: ['Place', 'marker'],
	question: ['Question', 'quiz'],
	stray: ['Words without a picture', 'error'],
};

/** "oak-wood" is "Oak wood". @param {string} name */
export function humanise(name) {
	const words = name.replace(/[-_]/g, ' ').replace(/(\D)(\d+)$/, '$1 $2');
	return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} name */
export function keyLabel(name) {
	return Object.hasOwn(KEYS, name) ? KEYS[name] : humanise(name);
}

/** @param {Key} key */
export function keyHelp(key) {
	return HELP[key.name] ?? key.help;
}

/** @param {string} kind */
export function kindName(kind) {
	return KINDS[kind]?.[0] ?? humanise(kind);
}

/** @param {string} kind */
export function kindDescription(kind) {
	return KINDS[kind]?.[1] ?? '';
}

/** @param {OutlineNode} node */
export function typeName(node) {
	return node.type === 'activity' ? kindName(node.kind ?? 'activity') : TYPES[node.type][0];
}

/** @param {OutlineNode} node */
export function typeIcon(node) {
	return node.type === 'activity' ? (node.kind ?? 'picture') : TYPES[node.type][1];
}

/** In English, unless `inLanguage` says otherwise. A code that the browser does not know stays a code. @param {string} code */
export function languageName(code, inLanguage = 'en') {
	const tag = (/** @type {string} */ text) => text.replaceAll('_', '-');
	try {
		return new Intl.DisplayNames([tag(inLanguage), 'en'], { type: 'language' }).of(tag(code)) ?? code;
	} catch {
		return code;
	}
}

const RIGHT_TO_LEFT = ['Adlm', 'Arab', 'Hebr', 'Nkoo', 'Rohg', 'Syrc', 'Thaa'];

/** The `lang` and `dir` of a field in that language. @param {string} code */
export function languageAttributes(code) {
	try {
		const locale = new Intl.Locale(code.replaceAll('_', '-'));
		return {
			lang: locale.baseName,
			dir: RIGHT_TO_LEFT.includes(locale.maximize().script ?? '') ? 'rtl' : 'auto',
		};
	} catch {
		return { dir: 'auto' };
	}
}

/** Whether `text` holds what was searched for, whatever the case and the accents. @param {string} text @param {string} sought */
export function matches(text, sought) {
	const fold = (/** @type {string} */ words) => words.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
	return fold(text).includes(fold(sought.trim()));
}
