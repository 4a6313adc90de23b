using System;
using static Waystar.Native;

namespace Waystar;

/// <summary>A map of three dimensions. Its members mean what those of a grid do.</summary>
public sealed class Volume : IDisposable
{
    internal readonly waystar_volume Handle;

    internal Volume(waystar_volume handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    public Volume(int width, int height, int depth) =>
        Check(waystar_volume_new((uint)width, (uint)height, (uint)depth, out Handle));

    public static Volume FromCosts(int width, int height, int depth, ReadOnlySpan<double> costs)
    {
        Check(waystar_volume_from_costs((uint)width, (uint)height, (uint)depth, Exactly(costs, (double)width * height * depth, nameof(costs)), out var volume));
        return new(volume);
    }

    public static Volume Load(string path)
    {
        Check(waystar_volume_load(path, out var volume));
        return new(volume);
    }

    public void Save(string path) =>
        Check(waystar_volume_save(Handle, path));

    public Voxel Size => waystar_volume_size(Handle);

    public void SetRules(Rules rules) =>
        Check(waystar_volume_set_rules(Handle, Of(rules)));

    public void Set(Voxel voxel, double cost) => Fill(voxel, voxel, cost);

    public void Fill(Voxel corner, Voxel opposite, double cost) =>
        Check(waystar_volume_fill(Handle, corner, opposite, cost));

    public void SetCellSize(double width, double height, double depth) =>
        Check(waystar_volume_set_cell_size(Handle, width, height, depth));

    public void AddLink(Voxel from, Voxel to, double cost, bool oneWay = false, string? kind = null) =>
        Check(waystar_volume_add_link(Handle, from, to, cost, oneWay, kind));

    public void RemoveLinks(Voxel one, Voxel other) =>
        Check(waystar_volume_remove_links(Handle, one, other));

    public void WarmUp(uint queries, Options? options = null) =>
        Check(waystar_volume_warm_up(Handle, queries, Of(options)));

    public void Prepare(ulong budget = 0) =>
        Check(waystar_volume_prepare(Handle, budget));

    public Result<Voxel> FindPath(Voxel start, Voxel goal, Options? options = null, Result<Voxel>? into = null) =>
        FindPathToAny(start, stackalloc[] { goal }, options, into);

    public Result<Voxel> FindPathToAny(Voxel start, ReadOnlySpan<Voxel> goals, Options? options = null, Result<Voxel>? into = null)
    {
        Check(waystar_volume_find_path(Handle, start, First(goals), Count(goals), Of(options), out var result));
        return Result<Voxel>.Take(result, into);
    }

    public VolumeSearch SlicedSearch(Voxel start, ReadOnlySpan<Voxel> goals, Options? options = null)
    {
        Check(waystar_volume_sliced_search(Handle, start, First(goals), Count(goals), Of(options), out var search));
        return new(search);
    }

    /// <summary>The costs to the nearest of the goals. A sliced field is empty until it is resumed.</summary>
    public VolumeField FieldTo(ReadOnlySpan<Voxel> goals, Options? options = null, ReadOnlySpan<double> values = default, bool sliced = false)
    {
        Check(waystar_volume_field_to(Handle, First(goals), NoneOrExactly(values, goals.Length, nameof(values)), Count(goals), sliced, Of(options), out var field));
        return new(field);
    }

    /// <summary>The costs from the nearest of the starts. A sliced field is empty until it is resumed.</summary>
    public VolumeField FieldFrom(ReadOnlySpan<Voxel> starts, Options? options = null, ReadOnlySpan<double> values = default, bool sliced = false)
    {
        Check(waystar_volume_field_from(Handle, First(starts), NoneOrExactly(values, starts.Length, nameof(values)), Count(starts), sliced, Of(options), out var field));
        return new(field);
    }
}
