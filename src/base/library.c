#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool resolve(const struct library *library, struct error *error)
{
	void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);

	if (!handle)
		return error_set(error, "cannot load %s; install the package %s", library->file,
				 library->package);
	for (size_t i = 0; library->names[i]; i++) {
		void *call = dlsym(handle, library->names[i]);

		if (!call)
			return error_set(error, "%s lacks %s; update the package %s", library->file,
					 library->names[i], library->package);
		memcpy((char *)library->calls + i * sizeof call, &call, sizeof call);
	}
	return true;
}

bool library_load(struct library *library, struct error *error)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

	pthread_mutex_lock(&lock);
	library->loaded = library->loaded || resolve(library, error);
	bool loaded = library->loaded;
	pthread_mutex_unlock(&lock);
	return loaded;
}
