// All that comes into the exhibit or goes out of it.

import { url } from '../api.js';
import { slots } from '../slots.js';

export function mount() {
	slots.thumbnailUrl = (path, size) => url('/api/thumbnail', { path, size });
}
