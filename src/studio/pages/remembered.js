import { Observable } from './observable.js';

/**
 * A choice that this browser keeps from one visit to the next.
 * @template T
 * @param {string} name @param {T} usual @param {(value: any) => boolean} isValid
 * @returns {Observable<T>}
 */
export function remembered(name, usual, isValid) {
	const key = `vitrine-${name}`;
	const choice = new Observable(usual);
	try {
		const kept = JSON.parse(localStorage.getItem(key) ?? 'null');
		if (kept !== null && isValid(kept)) choice.value = kept;
	} catch {
		// Storage is forbidden or spoilt, so the usual choice stands.
	}
	choice.watch(value => {
		try {
			if (value === usual) localStorage.removeItem(key);
			else localStorage.setItem(key, JSON.stringify(value));
		} catch {
			// The choice then lasts only as long as the page.
		}
	});
	return choice;
}
