// All that comes into the exhibit or goes out of it.

import { url } from '../api.js';
import { slots } from '../slots.js';
import { nodeAt, state } from '../store.js';
import { chooseFiles, chooseFolder, uploadFile } from './arrival.js';
import { downloadZip } from './downloads.js';
import { takeDrops } from './dropping.js';
import { takesPictures } from './options.js';
import { lastArrival } from './outcome.js';
import { chooseSheet, offerExport, takesTable } from './sheets.js';
import { offerFreshStart, showWelcome } from './welcome.js';

/** @param {string} section @returns {import('../widgets.js').MenuItem[]} */
function sectionMenu(section) {
	const node = nodeAt(section);
	if (!node) return [];
	return [
		takesPictures(node) && { label: 'Add pictures…', icon: 'upload', run: () => chooseFiles(section) },
		takesTable(node) && { label: 'Import a table…', icon: 'sheet', run: () => chooseSheet(section) },
	].filter(item => item !== false);
}

export function mount() {
	// A page shows the picture that it last had for an address, though another file now has its path.
	slots.thumbnailUrl = (path, size) =>
		url('/api/thumbnail', { path, size, since: `${lastArrival.value}-${state.value.redo?.id ?? 0}` });
	slots.uploadFile = uploadFile;
	slots.welcome = showWelcome;
	slots.addMenu.push(
		{ label: 'Pictures, films or a zip…', icon: 'upload', run: () => chooseFiles() },
		{ label: 'A folder…', icon: 'folder', run: chooseFolder },
	);
	slots.exhibitMenu.push(
		{ label: 'Download as a zip', icon: 'download', run: downloadZip },
		{ label: 'Export a spreadsheet…', icon: 'sheet', run: offerExport },
		{ label: 'Import a spreadsheet…', icon: 'upload', run: () => chooseSheet() },
		{ label: 'Start again…', icon: 'page', run: offerFreshStart },
	);
	slots.sectionMenus.push(sectionMenu);
	takeDrops();
}
