// The page that a stranger gets. It may load only what lies in this folder, and the styles.

/** @param {string} password @returns {Promise<string>} Why not, or nothing once logged in. */
async function logIn(password) {
	try {
		const response = await fetch('/api/login', {
			method: 'POST',
			headers: { 'Content-Type': 'application/json' },
			body: JSON.stringify({ password }),
		});
		if (!response.ok) return (await response.json()).error;
		return (await isLoggedIn()) ? '' : 'This browser refuses the studio’s cookie. Please allow it.';
	} catch {
		return 'The kiosk cannot be reached. Check the cable or the network.';
	}
}

function isLoggedIn() {
	return fetch('/api/session').then(
		response => response.ok,
		() => false,
	);
}

/** @param {string} id */
function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {HTMLFormElement} form */
function takeOver(form) {
	const password = /** @type {HTMLInputElement} */ (byId('password'));
	byId('kiosk').textContent = location.hostname;
	byId('show').addEventListener('click', () => {
		password.type = password.type === 'password' ? 'text' : 'password';
		byId('show').setAttribute('aria-pressed', String(password.type === 'text'));
	});
	form.addEventListener('submit', async event => {
		event.preventDefault();
		byId('refusal').textContent = '';
		const refusal = await logIn(password.value);
		if (!refusal) return location.reload();
		byId('refusal').textContent = refusal;
		password.setAttribute('aria-invalid', 'true');
		password.focus();
		password.select();
	});
}

if (document.forms[0]) takeOver(document.forms[0]);

// A link from another site comes without the cookie, though its owner may be logged in. A reload
// would repeat that request, so this makes a new one.
isLoggedIn().then(is => is && location.replace(`/?again${location.hash}`));
