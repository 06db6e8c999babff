//! A Windows job object: it holds a program and all that the program starts, within limits.
//!
//! Windows ends a job's processes when its last handle closes, so none outlives the referee.
#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread,
    PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_SUSPEND_RESUME,
};

use crate::confine::Limits;

/// More than Windows lets into any job of ours.
const MOST_LISTED: usize = 512;

pub(super) struct Job {
    handle: OwnedHandle,
    limits: Limits,
}

impl Job {
    pub(super) fn new(limits: Limits) -> io::Result<Self> {
        // Windows refuses only a quarter beyond the limits. It does so without a word, so it is
        // better that `breach` sees them broken first.
        let with_margin = |limit: u64| limit + limit / 4;
        let mut wanted = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: (with_margin(limits.memory_mib) << 20) as usize,
            ..Default::default()
        };
        wanted.BasicLimitInformation.ActiveProcessLimit = with_margin(limits.tasks) as u32;
        wanted.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            // A crash would otherwise wait behind a dialog, and pass for a late answer.
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handle is new, and `wanted` is the structure that its class names.
        unsafe {
            let handle = owned(CreateJobObjectW(ptr::null(), ptr::null()))?;
            succeeded(SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const wanted).cast(),
                size_of_val(&wanted) as u32,
            ))?;
            Ok(Self { handle, limits })
        }
    }

    /// Starts a program in the job. It is suspended until it is inside, so no child is missed.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // In a group of its own it hears no Ctrl-C.
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        let joined =
            unsafe { AssignProcessToJobObject(self.handle.as_raw_handle(), child.as_raw_handle()) };
        if let Err(error) = succeeded(joined).and_then(|()| resume(child.id())) {
            let _ = child.kill();
            return Err(error);
        }
        Ok(child)
    }

    /// The limit that its processes are over, if any.
    pub(super) fn breach(&self) -> Option<String> {
        let (processes, Limits { memory_mib, tasks, .. }) = (self.processes(), self.limits);
        if processes.len() as u64 > tasks {
            return Some(format!("ran more than {tasks} processes"));
        }
        let bytes: u64 = processes.into_iter().filter_map(|id| committed_bytes(id).ok()).sum();
        (bytes > memory_mib << 20).then(|| format!("used more than {memory_mib} MiB of memory"))
    }

    /// Ends its processes, and waits for them: Windows removes no folder that one is in.
    pub(super) fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        let deadline = Instant::now() + Duration::from_secs(5);
        while !self.processes().is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn processes(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_LISTED],
        }
        let mut list = List { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: it writes no more than the size given. If it fails, the list is empty or partial.
        unsafe {
            QueryInformationJobObject(
                self.handle.as_raw_handle(),
                JobObjectBasicProcessIdList,
                (&raw mut list).cast(),
                size_of::<List>() as u32,
                ptr::null_mut(),
            )
        };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }
}

/// Lets a suspended process run. The standard library keeps its thread to itself, so that is
/// looked up among all the system's.
fn resume(process: u32) -> io::Result<()> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: the handles are new, and `entry` states its size.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        succeeded(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            succeeded(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        succeeded((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

fn committed_bytes(process: u32) -> io::Result<u64> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is new, and `counters` has the size given.
    unsafe {
        let process = owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process))?;
        succeeded(K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size))?;
    }
    Ok(counters.PagefileUsage as u64)
}

/// # Safety
/// `handle` must come straight from the call that opened it, or failed to.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and nobody else has it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn succeeded(answer: i32) -> io::Result<()> {
    if answer == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
