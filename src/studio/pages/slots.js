// Where a feature joins the studio. main.js calls `mount()` of each feature's index.js once, before
// the frame is built, and index.html links its style sheet.

/** @typedef {import('./widgets.js').MenuItem} MenuItem */

/**
 * A page of its own, with a tab in the top bar and the address #/NAME. `show` fills `host`, which
 * scrolls, at each visit; `lifetime` aborts when the curator leaves.
 * @typedef {object} View
 * @property {string} name
 * @property {string} title
 * @property {string} icon
 * @property {(host: HTMLElement, lifetime: AbortSignal) => unknown} show
 */

/** @typedef {'picture' | 'sound' | 'film' | 'subtitles' | 'font'} FileKind */

export const slots = {
	/** @type {View[]} */
	views: [],

	/** The end of the top bar. @type {HTMLElement[]} */
	toolbar: [],

	/** The start of the outline's Add menu. @type {MenuItem[]} */
	addMenu: [],

	/** The top bar's menu, for the exhibit as a whole. @type {MenuItem[]} */
	exhibitMenu: [],

	/**
	 * Further items for the menu of one activity, sub-menu or object.
	 * @type {((section: string) => MenuItem[])[]}
	 */
	sectionMenus: [],

	/**
	 * Further controls for a section's form, after its usual fields.
	 * @type {((section: string, lifetime: AbortSignal) => HTMLElement | null)[]}
	 */
	formExtras: [],

	/**
	 * Fills the pane beside the form: a flex column of fixed size, in the dark colours. `lifetime`
	 * aborts when the pane goes out of sight, and a new call comes when it returns.
	 * @type {((host: HTMLElement, lifetime: AbortSignal) => unknown) | undefined}
	 */
	preview: undefined,

	/**
	 * Takes the editor's place while the exhibit has no activity. `skip` shows the editor anyway.
	 * @type {((host: HTMLElement, lifetime: AbortSignal, skip: () => void) => unknown) | undefined}
	 */
	welcome: undefined,

	/**
	 * Lets the curator draw a key that holds points. It is saved through the store.
	 * @type {((section: string, key: string) => unknown) | undefined}
	 */
	drawPoints: undefined,

	/**
	 * Asks for a file on the curator's computer and stores it where it is not played. Resolves to
	 * its path in the exhibit, or to null if none was chosen.
	 * @type {((kind: FileKind) => Promise<string | null>) | undefined}
	 */
	uploadFile: undefined,

	/**
	 * The address of a small copy of the picture at `path`, `size` pixels on its longer side.
	 * @type {((path: string, size: number) => string) | undefined}
	 */
	thumbnailUrl: undefined,
};
