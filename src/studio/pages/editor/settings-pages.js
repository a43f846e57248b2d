// The keys of the whole exhibit are spread over pages. Selecting a key opens the page that has it.

/** @typedef {{title: string, icon: string, section: string, key?: string}} SettingsPage */

export const LOOK_KEYS = ['look', 'background', 'panel', 'ink', 'accent', 'logo', 'font'];

/** @type {SettingsPage} */
export const GENERAL = { title: 'Title and languages', icon: 'home', section: 'exhibit' };
/** @type {SettingsPage} */
export const LOOK = { title: 'Colours and logo', icon: 'palette', section: 'exhibit', key: 'look' };
/** @type {SettingsPage} */
export const LABELS = { title: 'Buttons and messages', icon: 'labels', section: 'exhibit/labels' };

export const SETTINGS_PAGES = [GENERAL, LOOK, LABELS];

/** @param {{section?: string, key?: string}} place */
export function settingsPageOf({ section, key = '' }) {
	if (section === GENERAL.section) return LOOK_KEYS.includes(key) ? LOOK : GENERAL;
	return section === LABELS.section ? LABELS : undefined;
}
