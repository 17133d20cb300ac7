/* Preloaded under the sanitizers: an unloaded library would leave its globals looking like leaks. */
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
