//! The console of the Windows download, which is linked to start with none, so that a double click opens none.

/// Joins the console of whatever started the program, if that has one and the program has none.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot join a console")]
pub(crate) fn join_parent() {
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };
    // SAFETY: these calls take no pointers to memory, and each handle goes back to the stream that it came from.
    unsafe {
        let streams =
            [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| (it, GetStdHandle(it)));
        if AttachConsole(ATTACH_PARENT_PROCESS) != 0 {
            // Joining may point all three at the console, even those that were sent to a file or a pipe.
            for (stream, handle) in streams.into_iter().filter(|(_, handle)| !handle.is_null()) {
                SetStdHandle(stream, handle);
            }
        }
    }
}

#[cfg(not(windows))]
pub(crate) fn join_parent() {}

/// Shows `error` in a box, if there is no standard error for it to have been seen on.
#[cfg(all(windows, feature = "window"))]
pub(crate) fn show_if_unseen(error: &str) {
    use std::os::windows::io::AsRawHandle;

    if std::io::stderr().as_raw_handle().is_null() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Neighbours").set_description(error).show();
    }
}

#[cfg(not(all(windows, feature = "window")))]
pub(crate) fn show_if_unseen(_error: &str) {}
