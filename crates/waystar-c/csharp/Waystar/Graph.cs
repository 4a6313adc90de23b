using System;
using System.Runtime.InteropServices;
using static Waystar.Native;

namespace Waystar;

/// <summary>Nodes and weighted arcs. Both are numbered from 0.</summary>
public sealed class Graph : IDisposable
{
    internal readonly waystar_graph Handle;

    internal Graph(waystar_graph handle) => Handle = handle;

    public void Dispose() => Handle.Dispose();

    internal static ReadOnlySpan<uint> Numbers(ReadOnlySpan<int> nodes) => MemoryMarshal.Cast<int, uint>(nodes);

    public static Graph FromArcs(int nodeCount, ReadOnlySpan<int> from, ReadOnlySpan<int> to, ReadOnlySpan<double> weights, bool undirected = false)
    {
        Check(waystar_graph_from_arcs((uint)nodeCount, First(Numbers(from)), Exactly(Numbers(to), from.Length, nameof(to)),
            Exactly(weights, from.Length, nameof(weights)), Count(from), undirected, out var graph));
        return new(graph);
    }

    public static Graph Load(string path, string? costColumn = null, bool undirected = false)
    {
        Check(waystar_graph_load(path, costColumn, undirected, out var graph));
        return new(graph);
    }

    public void Save(string path) =>
        Check(waystar_graph_save(Handle, path));

    public int NodeCount => (int)waystar_graph_node_count(Handle);

    public string? NodeName(int node)
    {
        var name = Marshal.PtrToStringUTF8(waystar_graph_node_name(Handle, (uint)node));
        GC.KeepAlive(Handle); // It owns the text.
        return name;
    }

    public int FindNode(string name)
    {
        Check(waystar_graph_find_node(Handle, name, out var node));
        return (int)node;
    }

    public void SetCoordinates(ReadOnlySpan<Point> places, bool onSphere = false) =>
        Check(waystar_graph_set_coordinates(Handle, First(places), Count(places), onSphere));

    public int NearestNode(Point place)
    {
        Check(waystar_graph_nearest_node(Handle, place, out var node));
        return (int)node;
    }

    public void SetWeight(int arc, double weight) =>
        Check(waystar_graph_set_weight(Handle, (nuint)arc, weight));

    public void WarmUp(uint queries) =>
        Check(waystar_graph_warm_up(Handle, queries));

    public void Prepare() =>
        Check(waystar_graph_prepare(Handle));

    public Result<int> FindPath(int start, int goal, Options? options = null, Result<int>? into = null) =>
        FindPathToAny(start, stackalloc[] { goal }, options, into);

    public Result<int> FindPathToAny(int start, ReadOnlySpan<int> goals, Options? options = null, Result<int>? into = null)
    {
        Check(waystar_graph_find_path(Handle, (uint)start, First(Numbers(goals)), Count(goals), Of(options), out var result));
        return Result<int>.Take(result, into);
    }

    /// <summary>Writes each node's cost to the nearest of the goals.</summary>
    public void FieldTo(ReadOnlySpan<int> goals, Span<double> costs, double maxCost = double.PositiveInfinity) =>
        Check(waystar_graph_field_to(Handle, First(Numbers(goals)), Count(goals), maxCost, ref First(costs), (nuint)costs.Length));

    /// <summary>Writes each node's cost from the nearest of the starts.</summary>
    public void FieldFrom(ReadOnlySpan<int> starts, Span<double> costs, double maxCost = double.PositiveInfinity) =>
        Check(waystar_graph_field_from(Handle, First(Numbers(starts)), Count(starts), maxCost, ref First(costs), (nuint)costs.Length));

    public void CostMatrix(ReadOnlySpan<int> starts, ReadOnlySpan<int> goals, Span<double> costs) =>
        Check(waystar_graph_cost_matrix(Handle, First(Numbers(starts)), Count(starts), First(Numbers(goals)), Count(goals), ref First(costs), (nuint)costs.Length));
}
