using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Waystar;

internal abstract class Handle : SafeHandle
{
    protected Handle() : base(IntPtr.Zero, true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected abstract void Free();

    protected override bool ReleaseHandle()
    {
        Free();
        return true;
    }
}

/// <summary>What C takes as a null pointer.</summary>
internal static class Null<T> where T : Handle, new()
{
    public static readonly T Handle = new();
}

internal static partial class Native
{
    const string Library = "waystar_c";
    const CallingConvention C = CallingConvention.Cdecl;
    static readonly ConcurrentDictionary<IntPtr, string> Reasons = new();

    public static void Check(ErrorKind code)
    {
        if (code != 0) throw new WaystarException(code, Marshal.PtrToStringUTF8(waystar_last_error()));
    }

    public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

    public static ref T First<T>(Span<T> items) => ref MemoryMarshal.GetReference(items);

    public static nuint Count<T>(ReadOnlySpan<T> items) => (nuint)items.Length;

    /// <summary>C trusts lengths, so each is checked here.</summary>
    public static ref T Exactly<T>(ReadOnlySpan<T> items, double length, string name)
    {
        if (items.Length == length) return ref First(items);
        throw new WaystarException(ErrorKind.InvalidInput, $"{name} has {items.Length} items, not {length}");
    }

    /// <summary>The same, but no items at all are a null pointer.</summary>
    public static ref T NoneOrExactly<T>(ReadOnlySpan<T> items, int length, string name) =>
        ref items.IsEmpty ? ref First(default(ReadOnlySpan<T>)) : ref Exactly(items, length, name);

    public static unsafe ReadOnlySpan<T> View<T>(IntPtr items, nuint length) => new((void*)items, checked((int)length));

    public static Cell[] TakeCells(IntPtr cells)
    {
        try { return View<Cell>(waystar_cells_items(cells, out var length), length).ToArray(); }
        finally { waystar_cells_free(cells); }
    }

    public static string? ReasonAt(IntPtr text) =>
        text == IntPtr.Zero ? null : Reasons.GetOrAdd(text, at => Marshal.PtrToStringUTF8(at));

    /// <summary>NoCorners is "no-corners" to C.</summary>
    public static string? NameOf(Enum? choice) =>
        choice == null ? null : Regex.Replace(choice.ToString(), "(?<=[a-z])(?=[A-Z])", "-").ToLowerInvariant();

    public static waystar_options Of(Options? options) => options?.Handle ?? Null<waystar_options>.Handle;

    public static waystar_rules Of(Rules? rules) => rules?.Handle ?? Null<waystar_rules>.Handle;

    public static waystar_read_options Of(ReadOptions? options) => options?.Handle ?? Null<waystar_read_options>.Handle;
}
