/* What was built or installed with this program. Each path is the caller's to g_free. */
#pragma once

/* Such as "vitrine-studio", in this program's own folder. */
char *bundled_program(const char *name);

/* In PREFIX/share/vitrine beside our PREFIX/bin, or under assets/ in the checkout that built us. */
char *bundled_exhibit(void);
