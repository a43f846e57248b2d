#include "studio/access/certificate.h"

#include "base/log.h"

#include <glib.h>
#include <gnutls/crypto.h>
#include <gnutls/x509.h>
#include <stdio.h>

/* A Pi may not know the date, and a new certificate would stop every tool that trusts the old one.
 * So it is valid from the start of 2019, and never expires. */
#define VALID_FROM 1546300800
#define NO_EXPIRY ((time_t)(-1))

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gnutls_x509_crt_t, gnutls_x509_crt_deinit, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gnutls_x509_privkey_t, gnutls_x509_privkey_deinit, NULL)

static gnutls_datum_t datum_of(const char *text)
{
	return (gnutls_datum_t){(unsigned char *)text, (unsigned)strlen(text)};
}

/* GnuTLS's calls give 0 for success. */
static bool describe(gnutls_x509_crt_t certificate, char *const *names)
{
	const char *bare = names[g_strv_length((char **)names) - 1];
	unsigned char serial[16];
	bool failed = gnutls_rnd(GNUTLS_RND_NONCE, serial, sizeof serial);

	serial[0] = 1; /* positive, and with no leading zero */
	for (char *const *each = names; *each; each++)
		failed |= gnutls_x509_crt_set_subject_alt_name(
			certificate, GNUTLS_SAN_DNSNAME, *each, strlen(*each), GNUTLS_FSAN_APPEND);
	return !(failed || gnutls_x509_crt_set_version(certificate, 3) ||
		 gnutls_x509_crt_set_serial(certificate, serial, sizeof serial) ||
		 gnutls_x509_crt_set_dn_by_oid(certificate, GNUTLS_OID_X520_COMMON_NAME, 0, bare,
					       strlen(bare)) ||
		 gnutls_x509_crt_set_activation_time(certificate, VALID_FROM) ||
		 gnutls_x509_crt_set_expiration_time(certificate, NO_EXPIRY));
}

/* It is no authority, so whoever trusts it has trusted nothing else. */
static bool sign(gnutls_x509_crt_t certificate, gnutls_x509_privkey_t key)
{
	return !(gnutls_x509_crt_set_key(certificate, key) ||
		 gnutls_x509_crt_set_basic_constraints(certificate, 0, -1) ||
		 gnutls_x509_crt_set_key_usage(certificate, GNUTLS_KEY_DIGITAL_SIGNATURE) ||
		 gnutls_x509_crt_set_key_purpose_oid(certificate, GNUTLS_KP_TLS_WWW_SERVER, 0) ||
		 gnutls_x509_crt_sign2(certificate, certificate, key, GNUTLS_DIG_SHA256, 0));
}

static char *make(char *const *names)
{
	g_auto(gnutls_x509_privkey_t) key = NULL;
	g_auto(gnutls_x509_crt_t) certificate = NULL;
	char key_text[1024];
	char certificate_text[4096];

	if (gnutls_x509_privkey_init(&key) || gnutls_x509_crt_init(&certificate) ||
	    gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA,
					 GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0) ||
	    !describe(certificate, names) || !sign(certificate, key) ||
	    gnutls_x509_privkey_export(key, GNUTLS_X509_FMT_PEM, key_text,
				       &(size_t){sizeof key_text}) ||
	    gnutls_x509_crt_export(certificate, GNUTLS_X509_FMT_PEM, certificate_text,
				   &(size_t){sizeof certificate_text}))
		return NULL;
	return g_strconcat(certificate_text, key_text, NULL);
}

static bool is_usable(const char *pem)
{
	gnutls_certificate_credentials_t credentials;
	gnutls_datum_t text = datum_of(pem);

	if (gnutls_certificate_allocate_credentials(&credentials) != 0)
		return false;

	int status =
		gnutls_certificate_set_x509_key_mem(credentials, &text, &text, GNUTLS_X509_FMT_PEM);

	gnutls_certificate_free_credentials(credentials);
	return status >= 0;
}

/* It may be a technician's own, with a mistake in it. */
static void put_aside(const char *path)
{
	g_autofree char *aside = g_strconcat(path, ".unusable", NULL);

	if (rename(path, aside) == 0)
		log_line("%s is no certificate with its key, or cannot be read, and is now %s",
			 path, aside);
}

char *certificate_read_or_make(const char *folder, char *const *names, struct error *error)
{
	g_autofree char *path = g_strdup_printf("%s/%s.pem", folder, *names);
	g_autofree char *stored = NULL;
	g_autoptr(GError) failure = NULL;

	if (g_file_get_contents(path, &stored, NULL, NULL) && is_usable(stored))
		return g_steal_pointer(&stored);
	put_aside(path);

	char *made = make(names);

	/* On a full disk the curator must still get in, to make room. */
	if (!made)
		error_describe(error, "cannot make a certificate for %s", *names);
	else if (!g_file_set_contents_full(path, made, -1,
					   G_FILE_SET_CONTENTS_CONSISTENT |
						   G_FILE_SET_CONTENTS_DURABLE,
					   0600, &failure))
		log_line("the certificate lasts only until the next start: %s", failure->message);
	return made;
}

char *certificate_fingerprint(const char *pem)
{
	g_auto(gnutls_x509_crt_t) certificate = NULL;
	gnutls_datum_t text = datum_of(pem);
	unsigned char sum[32];
	GString *pairs = g_string_new(NULL);

	if (!gnutls_x509_crt_init(&certificate) &&
	    !gnutls_x509_crt_import(certificate, &text, GNUTLS_X509_FMT_PEM) &&
	    !gnutls_x509_crt_get_fingerprint(certificate, GNUTLS_DIG_SHA256, sum,
					     &(size_t){sizeof sum}))
		for (size_t i = 0; i < sizeof sum; i++)
			g_string_append_printf(pairs, i ? " %02X" : "%02X", sum[i]);
	return g_string_free(pairs, FALSE);
}
