void vv_print_backtrace(void);
void vv_print_backtrace(void) {}
