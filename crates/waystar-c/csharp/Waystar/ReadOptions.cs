using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>What the content of a map's file does not say.</summary>
public sealed class ReadOptions : IDisposable
{
    internal readonly waystar_read_options Handle;

    public ReadOptions() => Check(waystar_read_options_new(out Handle));

    public void Dispose() => Handle.Dispose();

    ReadOptions Set(ErrorKind code)
    {
        Check(code);
        return this;
    }

    public ReadOptions Format(string? name) =>
        Set(waystar_read_options_set_format(Handle, name));

    public ReadOptions Header() =>
        Set(waystar_read_options_set_header(Handle));

    public ReadOptions Threshold(double luminance) =>
        Set(waystar_read_options_set_threshold(Handle, luminance));

    public ReadOptions Layer(string name) =>
        Set(waystar_read_options_add_layer(Handle, name));

    public ReadOptions WallLayer(string name) =>
        Set(waystar_read_options_add_wall_layer(Handle, name));

    public ReadOptions Level(string name) =>
        Set(waystar_read_options_set_level(Handle, name));
}
