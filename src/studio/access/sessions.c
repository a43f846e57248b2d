#include "studio/access/sessions.h"

#include <glib.h>

struct login {
	struct secret id;
	moment ends; /* 0 in a free place */
};

struct sessions {
	GMutex lock;
	struct login logins[MAX_SESSIONS];
};

struct sessions *sessions_create(void)
{
	struct sessions *sessions = g_new0(struct sessions, 1);

	g_mutex_init(&sessions->lock);
	return sessions;
}

void sessions_destroy(struct sessions *sessions)
{
	if (sessions)
		g_mutex_clear(&sessions->lock);
	g_free(sessions);
}

struct secret sessions_begin(struct sessions *sessions, moment now)
{
	struct login login = {secret_make(), now + SESSION_HOURS * seconds(3600)};
	struct login *oldest = sessions->logins;

	g_mutex_lock(&sessions->lock);
	for (int i = 1; i < MAX_SESSIONS; i++)
		if (sessions->logins[i].ends < oldest->ends)
			oldest = &sessions->logins[i];
	*oldest = login;
	g_mutex_unlock(&sessions->lock);
	return login.id;
}

bool sessions_have(struct sessions *sessions, const char *id, moment now)
{
	bool found = false;

	g_mutex_lock(&sessions->lock);
	for (int i = 0; i < MAX_SESSIONS; i++)
		found |= now < sessions->logins[i].ends &&
			 secret_matches(sessions->logins[i].id.text, id);
	g_mutex_unlock(&sessions->lock);
	return found;
}

void sessions_end(struct sessions *sessions, const char *id)
{
	g_mutex_lock(&sessions->lock);
	for (int i = 0; i < MAX_SESSIONS; i++)
		if (secret_matches(sessions->logins[i].id.text, id))
			sessions->logins[i] = (struct login){0};
	g_mutex_unlock(&sessions->lock);
}
