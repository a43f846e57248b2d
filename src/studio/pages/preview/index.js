// The preview, which is the real kiosk, and drawing places on pictures.

import { slots } from '../slots.js';
import { checkForScreen, followEditor } from './kiosk.js';
import { showPane } from './pane.js';
import { drawPoints, placeButtons, placeMenu } from './places.js';
import { adoptKiosksScreen } from './screens.js';

export function mount() {
	slots.preview = showPane;
	slots.drawPoints = drawPoints;
	slots.formExtras.push(placeButtons);
	slots.sectionMenus.push(placeMenu);
	adoptKiosksScreen().then(checkForScreen);
	followEditor();
}
